// Links, and the page numbers that stand in for them on paper.
#import "style.typ": *

#let anchors(..names) = for name in names.pos() [#metadata(none)#label(name)]

#let book-link(target, body) = link(label(target), text(blue, body))

#let web-link(url, body, footnoted: false) = {
  link(url, text(blue, hyphenate: false, body))
  if footnoted { footnote(link(url)) }
}

#let page-of(place) = numbering(
  place.page-numbering(),
  ..counter(page).at(place),
)
#let page-link(place) = link(place, page-of(place))
