// Code, and what it prints.
#import "style.typ": *

#let remark(body) = text(muted, style: "oblique", body)
#let keyword(body) = text(blue, weight: "bold", body)
#let defined(body) = text(weight: "bold", body)
#let constant(body) = text(vermilion.darken(22%), body)

#let code(body) = text(0.84em, font: typewriter, hyphenate: false, body)

#let short = 7 // So many lines stay together, and with their output.

// The size follows from the width: listings.py wraps at 80 columns.
#let lines-of(lines) = layout(size => {
  set text(
    calc.min(8.2pt, size.width / 80.2 / 0.6021),
    font: typewriter,
    hyphenate: false,
    ligatures: false,
    overhang: false,
    top-edge: 0.76em,
    bottom-edge: -0.24em,
  )
  set par(justify: false, leading: 0.36em, spacing: 0.36em, hanging-indent: 0pt)
  // A page may end anywhere but among the first three lines or the last three.
  let run(from, to, ..options) = block(
    ..options,
    lines.slice(from, to).join(linebreak()),
  )
  let n = lines.len()
  if n <= short { run(0, n, breakable: false) } else {
    run(0, 3, breakable: false)
    run(3, n - 3)
    run(n - 3, n, breakable: false)
  }
})

#let listing(lines, file: none, sticky: false) = {
  set block(spacing: auto)
  block(
    width: 100%,
    fill: rgb("#f3f4f6"),
    inset: (x: 7pt, y: 6pt),
    above: 0.9em,
    below: if sticky { 0.3em } else { 1em },
    sticky: sticky and lines.len() <= short,
    {
      if file != none {
        block(sticky: true, below: 5pt, width: 100%, align(
          right,
          text(8pt, muted, style: "italic", file),
        ))
      }
      lines-of(lines)
    },
  )
}

#let output(lines) = block(
  width: 100%,
  stroke: (left: hairline),
  inset: (x: 7pt, y: 2pt),
  above: 0.4em,
  below: 1em,
  lines-of(lines),
)
