// A form with data-draft="NAME" keeps its text and choice in this browser, until a message with
// data-sent="NAME" says that the server has it.
const DRAFT = "draft:";

function keepDraft(form) {
  const text = form.querySelector("textarea").value;
  const choice = form.querySelector("[type=radio]:checked")?.value;
  if (text) localStorage.setItem(DRAFT + form.dataset.draft, JSON.stringify({ text, choice }));
  else localStorage.removeItem(DRAFT + form.dataset.draft);
}

function restoreDraft(form) {
  const box = form.querySelector("textarea");
  const draft = JSON.parse(localStorage.getItem(DRAFT + form.dataset.draft));
  if (!draft || box.value) return;
  box.value = draft.text;
  for (const radio of form.querySelectorAll("[type=radio]")) {
    radio.checked = radio.value === draft.choice;
  }
}

for (const message of document.querySelectorAll("[data-sent]")) {
  localStorage.removeItem(DRAFT + message.dataset.sent);
}
document.querySelectorAll("form[data-draft]").forEach(restoreDraft);

document.addEventListener("input", (event) => {
  if (event.target.form?.dataset.draft) keepDraft(event.target.form);
});

// The next person at this browser must not find them.
document.querySelector("[data-forgets-drafts]")?.addEventListener("submit", () => {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(DRAFT)) localStorage.removeItem(key);
  }
});
