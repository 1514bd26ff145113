const search = document.getElementById("search");
const plain = (text) => text.toLowerCase().replace(/\s+/g, " ");
const texts = [...document.querySelectorAll("article")].map((card) => [card, plain(card.textContent)]);

search.addEventListener("input", () => {
  const asked = plain(search.value).trim();
  for (const [card, text] of texts) card.hidden = !text.includes(asked);
  const found = texts.filter(([card]) => !card.hidden).length;
  document.getElementById("matches").textContent = asked ? `${found} of ${texts.length} texts` : "";
});

// Pointing at a predicate lights its words.
for (const [event, on] of Object.entries({ mouseover: true, focusin: true, mouseout: false, focusout: false })) {
  document.addEventListener(event, ({ target }) => {
    const row = target.closest("[data-tokens]");
    for (const i of row?.dataset.tokens.split(" ") ?? []) {
      row.closest("article").querySelector(`[data-i="${i}"]`)?.classList.toggle("lit", on);
    }
  });
}
