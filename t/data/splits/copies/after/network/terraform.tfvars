stage = "prod"

# Two are enough.
zones = ["a", "b"]
