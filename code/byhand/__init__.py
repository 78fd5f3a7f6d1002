"""The code of *Drawing the Line*: classical machine learning, by hand."""
