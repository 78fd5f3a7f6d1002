// Typst lets what is too wide run off the page in silence, so we measure.

// Running text cannot ask how wide its line is. Each container therefore notes
// its width in a style that the book has no other use for.
#let measured(body) = layout(size => {
  set ellipse(width: size.width)
  body
})
#let room() = ellipse.width.length

#let fits(body, width) = measure(body).width <= width + 0.01pt

// typeset.py finds the place and the cause between the bars. Typst carries on
// after an error in a context, so one run reports them all.
#let refuse(where, cause) = context assert(
  false,
  message: "|" + str(where) + "|" + cause + "; shorten or split it|",
)

#let too-wide(where, what, body, width) = {
  let excess = calc.ceil((measure(body).width - width).mm())
  refuse(where, what + " is " + str(excess) + " mm too wide for its place")
}

#let must-fit(where, word) = context if not fits(word, room()) {
  too-wide(where, "a word", word, room())
}
