// What formulas.py calls, and the breaking of formulas that are too wide.
#import "room.typ": fits, refuse, room, too-wide
#import "style.typ": serif, text-height

#let gap(ems) = h(ems * 1em)
#let blank() = box(width: 0.1em)
#let phantom(body) = hide(body)
#let tight(body) = {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  math.equation(body)
}
#let strut(body) = box(width: 0pt, hide(tight(body)))
#let tint(color, body) = text(fill: rgb(color), body)
#let boxed(body) = box(stroke: 0.5pt, inset: 0.35em, tight(math.display(body)))

#let whole(pieces) = pieces.map(piece => piece.last().body).join()

// Cut at the cheapest breaks, and again in each part that is still too wide.
#let cut(where, pieces, width, style, cost: 0) = {
  let body = math.equation(style(whole(pieces)))
  if fits(body, width) { return (body,) }
  if pieces.len() == 1 {
    return (math.equation(too-wide(where, "a formula", body, width)),)
  }
  let parts = ()
  for piece in pieces {
    if parts == () or piece.first() <= cost { parts.push(()) }
    parts.last().push(piece)
  }
  parts.map(part => cut(where, part, width, style, cost: cost + 1)).flatten()
}

#let title-formula(tex, pieces) = math.equation(alt: tex, whole(pieces))

#let inline-formula(where, tex, pieces) = context {
  set math.equation(alt: tex)
  let parts = cut(where, pieces, room(), body => body)
  let body = parts.join(h(0pt, weak: true) + sym.zws)
  // A line should not end inside something as short as x = 3.
  let short = calc.min(5em.to-absolute(), room())
  if pieces.len() > 1 and fits(body, short) { box(body) } else { body }
}

// Fill lines with the parts; all but the first are indented.
#let broken(where, pieces, width, indent: 22pt) = {
  let lines = ()
  let shown(line) = math.equation(block: true, line)
  for part in cut(where, pieces, width - indent, math.display) {
    if lines != () and fits(shown(lines.last() + part.body), width - indent) {
      lines.last() += part.body
    } else { lines.push(part.body) }
  }
  let (first, ..rest) = lines.map(line => box(shown(line)))
  box(align(left, stack(
    spacing: 0.65em,
    first,
    ..rest.map(line => pad(left: indent, line)),
  )))
}

#let display-space = 1.1em
#let display-height(pieces) = {
  let body = math.equation(block: true, whole(pieces))
  measure(body).height + display-space.to-absolute()
}

// The number stands beside the formula if there is room, and else below it.
#let display-formula(where, tex, pieces, number: none, anchors: none) = block(
  width: 100%,
  spacing: display-space,
  breakable: false,
  layout(size => {
    set math.equation(alt: tex)
    anchors
    let tag = if number != none [(#number)]
    let aside = if number == none { 0pt } else { measure(tag).width + 9pt }
    let body = math.equation(block: true, whole(pieces))
    let (width, height) = measure(body)
    if height > text-height { refuse(where, "a formula is taller than a page") }
    if width <= size.width - aside {
      let off-center = if width > size.width - 2 * aside { h(aside) }
      math.equation(
        block: true,
        numbering: if tag != none { _ => text(font: serif, tag) },
        whole(pieces) + off-center,
      )
    } else if width <= size.width {
      stack(spacing: 0.5em, body, align(right, tag))
    } else {
      let body = broken(where, pieces, size.width - aside)
      grid(columns: (1fr, aside), align: (center, bottom + right), body, tag)
    }
  }),
)
