const chatForm = document.getElementById("chat-form");
const message = chatForm.elements.text;
// A guest's question waits in this tab, never on the server, while they sign up.
const keptQuestion = `question:${location.pathname}`;

message.value ||= sessionStorage.getItem(keptQuestion) ?? "";
sessionStorage.removeItem(keptQuestion);

document.addEventListener("click", (event) => {
  const form = event.target.closest("[data-keeps-question]")?.closest("form");
  if (form) sessionStorage.setItem(keptQuestion, form.elements.text.value);
});

chatForm.addEventListener("htmx:afterRequest", (event) => {
  // Refused text stays in the box, and so does whatever was typed while waiting.
  if (!event.detail.successful || chatForm.querySelector(".errorlist")) return;
  const sent = event.detail.requestConfig.formData.get("text");
  if (message.value.startsWith(sent)) message.value = message.value.slice(sent.length);
  scrollTo({ top: document.documentElement.scrollHeight, behavior: "smooth" });
});
