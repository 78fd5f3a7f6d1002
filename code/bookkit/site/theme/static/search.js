// Search the passages in searchindex.js, which loads with the first query.
"use strict";

const field = document.querySelector("form.search input");
const results = document.getElementById("search-results");
const FILLER = /^(a|an|and|are|do|does|how|in|is|of|the|to|what|why)$/;
const SHOWN = 50;
let index;

const loadIndex = () =>
  (index ??= new Promise((resolve) => {
    const script = element("script");
    script.src = "searchindex.js";
    script.onload = () => resolve(PAGES);
    document.head.append(script);
  }));

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// One pattern for each word, which also matches it with another ending.
function patterns(query) {
  const words = query.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const telling = words.filter((word) => !FILLER.test(word));
  return (telling.length ? telling : words).map((word) => {
    const stem = word.replace(/(?<=.{4})(ies|ing|ed|es|s|e|y)$/, "");
    const ending = word.length < 3 ? "(?!\\p{L})" : "\\p{L}*";
    return new RegExp(`(?<!\\p{L})${stem}${ending}`, "giu");
  });
}

// Zero unless every word is there. A short title that has them is best.
function score(title, text, words) {
  let total = 0;
  for (const word of words) {
    const inTitle = title.match(word)?.[0].length ?? 0;
    const inText = text.match(word)?.length ?? 0;
    if (!inTitle && !inText) return 0;
    if (inTitle) total += 5 + (10 * inTitle) / title.length;
    total += Math.log1p(inText);
  }
  return total;
}

function excerpt(text, anyWord) {
  const start = text.lastIndexOf(" ", text.search(anyWord) - 70) + 1;
  const end = text.indexOf(" ", start + 200);
  const part = text.slice(start, end < 0 ? undefined : end);
  return (start ? "… " : "") + part + (end < 0 ? "" : " …");
}

const marked = (text, anyWord) =>
  text.split(anyWord).map((part, i) => (i % 2 ? element("mark", part) : part));

async function search() {
  const pages = field.value ? await loadIndex() : [];
  const words = patterns(field.value);
  const anyWord = new RegExp(`(${words.map((w) => w.source).join("|")})`, "iu");
  const found = pages
    .flatMap(([page, passages]) =>
      passages.map(([anchor, title, text]) => ({
        address: `${page}#${anchor}`,
        chapter: passages[0][1],
        title,
        text,
        score: score(title, text, words),
      })),
    )
    .filter((passage) => passage.score)
    .sort((a, b) => b.score - a.score);

  const items = found.slice(0, SHOWN).map((passage) => {
    const link = element("a", ...marked(passage.title, anyWord));
    link.href = passage.address;
    const quote = marked(excerpt(passage.text, anyWord), anyWord);
    const chapter = element("small", passage.chapter);
    return element("li", chapter, link, element("p", ...quote));
  });
  results.lastChild.replaceChildren(...items);
  const more = found.length > SHOWN ? `, best ${SHOWN} shown` : "";
  results.firstChild.textContent = words.length
    ? `Passages found: ${found.length}${more}.`
    : "";
}

field.value = new URLSearchParams(location.search).get("q");
field.addEventListener("input", () => {
  // Coming back from a result shows the same results.
  history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`);
  search();
});
search();
