// Parts, chapters and sections, and the running heads that repeat them.
// Every number is Sphinx's; a heading's supplement says what kind it is.
#import "style.typ": *
#import "links.typ": page-of

#let titled(kind, size, title, number, level) = {
  show heading: set text(size) // Typst would scale it by its level.
  show heading: it => it.body
  set par(justify: false, leading: 0.5em)
  set text(hyphenate: false)
  heading(
    title,
    level: level,
    supplement: kind,
    numbering: if number != none { (..) => number },
    outlined: number != none or (kind == "chapter" and title != "Contents"),
    bookmarked: true,
  )
}
#let kind-of(heading) = heading.supplement.text
#let number-of(heading) = if heading.numbering != none { (heading.numbering)() }

// A left-hand page that is skipped stays blank.
#let next-recto() = {
  set page(header: none, footer: none)
  pagebreak(weak: true, to: "odd")
}

#let part(label, title) = {
  next-recto()
  page(header: none, footer: none, {
    v(30%)
    block(below: 16pt, text(blue, capitals(label, size: 14pt)))
    titled("part", 52pt, title, label + ".", 1)
    block(above: 22pt, line(length: 100%, stroke: 1pt + blue))
  })
}

#let chapter(title, number: none, level: 1, anchors: none) = {
  pagebreak(weak: true)
  // As the page's first float, the title stays above any figure.
  place(top, float: true, scope: "parent", clearance: 26pt, block(width: 100%, {
    anchors
    if number == none { v(8pt) } else {
      v(40pt)
      block(below: 14pt, text(blue, capitals("Chapter " + number, size: 11pt)))
    }
    titled("chapter", 32pt, title, number, level)
    block(above: 15pt, line(length: 100%, stroke: 0.6pt + blue))
  }))
}

#let subheading(
  kind,
  size,
  title,
  number: none,
  level: 2,
  anchors: none,
) = block(
  sticky: true,
  breakable: false,
  above: 1.75 * size,
  below: 0.85 * size,
  {
    anchors
    set text(size, weight: "bold")
    grid(
      columns: 2,
      if number != none { text(blue, number) + h(0.75em) },
      titled(kind, size, title, number, level),
    )
  },
)
#let section = subheading.with("section", 13.5pt)
#let subsection = subheading.with("subsection", 11.5pt)
#let solutions-of(number, title) = section(
  if number != none [Chapter #number. ] + title,
)
#let rubric(title) = block(sticky: true, above: 1.2em, strong(title))

#let headings-so-far() = {
  let now = here().page()
  query(heading).filter(h => (
    h.location().page() <= now and kind-of(h) != "subsection"
  ))
}
#let opens-chapter(seen) = seen.any(h => (
  kind-of(h) == "chapter" and h.location().page() == here().page()
))

#let running-head = context {
  let seen = headings-so-far()
  if seen == () or opens-chapter(seen) { return }
  let verso = calc.even(here().page())
  let named = seen.filter(h => kind-of(h) == "chapter" or not verso)
  let number = number-of(named.last())
  let title = text(muted, emph({
    if number != none { if verso { "Chapter " } + number + h(0.7em) }
    named.last().body
  }))
  set text(9.5pt)
  let folio = page-of(here())
  let parts = if verso { (folio, title) } else { (h(1fr) + title, folio) }
  parts.join(h(1.6em))
}
#let running-foot = context if opens-chapter(headings-so-far()) {
  align(center, text(9.5pt, page-of(here())))
}
