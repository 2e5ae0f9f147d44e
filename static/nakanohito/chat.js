const chatForm = document.getElementById("chat-form");
const message = chatForm.elements.text;

chatForm.addEventListener("htmx:afterRequest", (event) => {
  // Refused text stays in the box, and so does whatever was typed while waiting.
  if (!event.detail.successful || chatForm.querySelector(".errorlist")) return;
  const sent = event.detail.requestConfig.formData.get("text");
  if (message.value.startsWith(sent)) message.value = message.value.slice(sent.length);
  scrollTo({ top: document.documentElement.scrollHeight, behavior: "smooth" });
});
