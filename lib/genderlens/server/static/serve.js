// Added to each page of the book by the server: its links, its offer, and what a form's button does.
import { AS_JSON, follow } from "./progress.js";

const { uploadMb, offer } = document.getElementById("genderlens-server").dataset;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function addLinks() {
  const links = { "My runs": "/runs/", "Measure my text": "/measure/" };
  if (offer) links[offer === "works" ? "Get the works that are missing" : "Get the word vectors"] = "/edition/";
  const anchors = Object.entries(links).map(([text, href]) => make("a", { href }, text));
  const bar = make("nav", { className: "server-links screen-only" }, ...anchors);
  bar.setAttribute("aria-label", "This server");
  document.querySelector(".bd-article")?.before(bar);
}

async function post(data) {
  const bytes = [...data.values()].reduce((sum, value) => sum + (value.size ?? 0), 0);
  if (bytes > uploadMb * 1e6) return { errors: { "": `That is over the upload limit of ${uploadMb} MB.` } };
  try {
    return await (await fetch("/runs/", { ...AS_JSON, method: "POST", body: data })).json();
  } catch {
    return { errors: { "": "The server does not answer. Is genderlens serve still running?" } };
  }
}

async function run(data, { form, status, showErrors }) {
  const message = make("p", {}, "Sending.");
  status.replaceChildren(message);
  let news = await post(data);
  if (news.job) {
    const { job } = news;
    const bar = make("progress", { ariaLabel: "Progress" });
    const cancel = make("button", { type: "button" }, "Cancel");
    cancel.onclick = () => fetch(`${job}/cancel`, { ...AS_JSON, method: "POST" });
    // Beside the live message, and not in it, or a screen reader would repeat them at each cell.
    const controls = make("div", { className: "server-progress" }, bar, cancel);
    status.after(controls);
    cancel.focus();
    cancel.scrollIntoView({ block: "nearest" });
    news = await follow(job, message, bar);
    controls.remove();
  }
  message.textContent = news.state === "cancelled" ? news.message : "";
  if (news.result) location.assign(news.result);
  else if (news.state === "cancelled") setTimeout(() => form.querySelector("[type=submit]").focus());
  // Some values are found to be wrong only by the chapter. Its message then opens with their name.
  else showErrors(news.errors ?? { [news.message.match(/^\w*/)[0]]: news.message });
}

async function offerEarlierUploads(ui) {
  const { uploads = [] } = await (await fetch("/runs/uploads/", AS_JSON)).json();
  for (const { name } of ui.form.querySelectorAll("[name]")) ui.offer(name, uploads);
}

addLinks();
const ui = globalThis.genderlensForm?.serve(run);
const drawer = ui?.form.closest("details");
if (drawer?.open) offerEarlierUploads(ui);
else drawer?.addEventListener("toggle", () => offerEarlierUploads(ui), { once: true });
