run "own_list" {
  command = plan

  variables { hosts = ["blog", "www"] }

  assert {
    condition     = terraform_data.rule[1].input.priority == 101
    error_message = "The second host should come second."
  }
}
