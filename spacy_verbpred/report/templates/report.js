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

// A count opens its sentences under its own row.
const quotes = document.getElementById("quotes");
const counts = document.querySelectorAll("[data-count]");
for (const button of counts) {
  button.addEventListener("click", () => {
    quotes.hidden = button.getAttribute("aria-expanded") === "true";
    for (const other of counts) other.setAttribute("aria-expanded", other === button && !quotes.hidden);
    const all = [...quotes.querySelectorAll("li")];
    for (const quote of all) quote.hidden = !quote.dataset.counts.split(" ").includes(button.dataset.count);
    const shown = all.filter((quote) => !quote.hidden).length;
    const total = Number(button.dataset.total);
    const sample = shown < total ? `${shown} of ${total.toLocaleString("en")}, taken evenly from all the texts` : total;
    quotes.firstElementChild.textContent = `${button.title}: ${sample}`;
    button.closest(".actor").after(quotes);
    button.scrollIntoView({ block: "nearest" });
  });
}
