run "own_list" {
  command = plan

  variables {
    hosts = ["blog", "www"]
    host_priorities = {
      blog = 100
      www  = 101
    }
  }

  assert {
    condition     = terraform_data.rule["www"].input.priority == 101
    error_message = "The second host should come second."
  }
}
