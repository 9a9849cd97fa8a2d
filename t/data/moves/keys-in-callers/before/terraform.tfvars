users = [
  { id = "ann", team = "data" },
  { id = "bob", team = "web" },
]
