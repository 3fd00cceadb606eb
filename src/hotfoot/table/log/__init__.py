"""What is made from an encounter's whole log: an export, a verdict and a recap."""
