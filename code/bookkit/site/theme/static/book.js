// What a script adds to pages that can be read without one.
"use strict";

const all = (selector) => document.querySelectorAll(selector);

function setUpTheme(button) {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const preferred = () => (system.matches ? "dark" : "light");
  const isDark = () => (root.dataset.theme || preferred()) === "dark";
  const report = () => button.setAttribute("aria-pressed", isDark());
  button.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    // Switching back to the system's theme means following it again.
    root.dataset.theme = theme === preferred() ? "" : theme;
    report();
    localStorage.theme = root.dataset.theme;
  });
  system.addEventListener("change", report);
  report();
}

function setUpSlider(slider) {
  const input = slider.querySelector("[type=range]");
  const values = JSON.parse(slider.dataset.values);
  let frames;
  const load = () =>
    (frames ??= JSON.parse(slider.dataset.frames).map((address) => {
      const frame = slider.querySelector("img").cloneNode();
      return Object.assign(frame, { loading: "eager", src: address });
    }));
  input.addEventListener("pointerdown", load);
  input.addEventListener("focus", load);
  input.addEventListener("input", async () => {
    const position = input.value;
    input.setAttribute("aria-valuetext", values[position]);
    // The old frame and its value stay until the new frame can be drawn.
    const frame = load()[position];
    await frame.decode();
    if (input.value !== position) return;
    slider.querySelector("img").replaceWith(frame);
    slider.querySelector("output").value = values[position];
  });
  input.disabled = false;
}

function addCopyButton(code) {
  const button = document.createElement("button");
  button.className = "copybtn";
  button.textContent = "Copy";
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(code.textContent.trimEnd());
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  code.after(button);
}

// A box is a stop for the Tab key only while it has something to scroll.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

function openTarget() {
  const target = document.getElementById(decodeURI(location.hash.slice(1)));
  const dropdown = target?.closest("details:not([open])");
  if (dropdown) {
    dropdown.open = true;
    target.scrollIntoView();
  }
}

function markCurrentSection() {
  const links = [...all(".on-this-page li li a")];
  const current = links.findLast((link) => {
    const section = document.getElementById(decodeURI(link.hash.slice(1)));
    return section.getBoundingClientRect().top < innerHeight / 3;
  });
  for (const link of links) link.classList.toggle("here", link === current);
}

const contents = document.getElementById("contents");
contents.addEventListener("click", (event) => {
  if (event.target.closest("a")) contents.hidePopover();
});
const here = contents.querySelector("[aria-current]");
if (here) contents.scrollTop = here.offsetTop - contents.clientHeight * 0.7;

setUpTheme(document.querySelector("button.theme"));
all(".slider").forEach(setUpSlider);
// Browsers offer the clipboard on https, on localhost and from disk.
if (navigator.clipboard) {
  all("div:not(.output) > .highlight > pre").forEach(addCopyButton);
}
all("article [tabindex]").forEach((box) => overflow.observe(box));
addEventListener("scroll", markCurrentSection, { passive: true });
addEventListener("hashchange", openTarget);
openTarget();
