// Says that a file is too large before any of it is sent.
document.addEventListener("change", ({ target: field }) => {
  if (!field.dataset.mostBytes) return;
  const isTooLarge = field.files[0]?.size > Number(field.dataset.mostBytes);
  field.setCustomValidity(isTooLarge ? field.dataset.tooLarge : "");
  if (isTooLarge) field.reportValidity();
});
