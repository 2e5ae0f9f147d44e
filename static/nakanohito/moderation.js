document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-ticks-all]")) return;
  for (const box of target.form.querySelectorAll("[type=checkbox]")) box.checked = target.checked;
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-selects-itself]")) target.select();
});
