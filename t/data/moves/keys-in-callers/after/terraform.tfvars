users = [
  { id = "ann", team = "data" },
  { id = "Rob Roy", team = "web" },
]
