// What formulas.py calls, and the breaking of formulas that are too wide.
#import "room.typ": fits, room, too-wide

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
  if pieces.len() == 1 { too-wide(where, "a formula", body, width) }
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
  cut(where, pieces, room(), body => body).join(h(0pt, weak: true) + sym.zws)
}

#let display-formula(where, tex, pieces, number: none, anchors: none) = block(
  width: 100%,
  above: 0.95em,
  below: 0.95em,
  breakable: false,
  layout(size => {
    set math.equation(alt: tex)
    set align(left)
    anchors
    let tag = if number != none [(#number)]
    let aside = if number == none { 0pt } else { measure(tag).width + 9pt }
    let width = size.width - aside
    let shown(body) = math.equation(block: true, body)
    let body = shown(whole(pieces))
    if fits(body, size.width - 2 * aside) {
      grid(columns: (aside, 1fr, aside), align: horizon + right, [], body, tag)
    } else if fits(body, width) {
      grid(columns: (1fr, aside), align: horizon + right, body, tag)
    } else if fits(body, size.width) {
      stack(spacing: 0.5em, body, align(right, tag))
    } else {
      let lines = ()
      let indent = 22pt
      for part in cut(where, pieces, width - indent, math.display) {
        if lines != () and fits(shown(lines.last() + part.body), width - indent) {
          lines.last() += part.body
        } else { lines.push(part.body) }
      }
      show math.equation: set align(left)
      let rest = lines.slice(1).map(line => pad(left: indent, shown(line)))
      let body = stack(spacing: 0.65em, shown(lines.first()), ..rest)
      grid(
        columns: (1fr, aside),
        align: (center, bottom + right),
        box(body), tag,
      )
    }
  }),
)
