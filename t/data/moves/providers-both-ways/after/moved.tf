moved {
  from = random_pet.east
  to   = module.app.random_pet.east
}

moved {
  from = random_pet.plain
  to   = module.app.random_pet.plain
}

moved {
  from = random_pet.west
  to   = module.app.random_pet.west
}

moved {
  from = module.app.random_pet.leaves
  to   = random_pet.leaves
}

moved {
  from = random_pet.far
  to   = module.far.random_pet.far
}
