moved {
  from = terraform_data.audit
  to   = terraform_data.queue["audit"]
}

moved {
  from = terraform_data.jobs
  to   = terraform_data.queue["jobs"]
}

moved {
  from = terraform_data.mail
  to   = terraform_data.queue["mail"]
}

moved {
  from = terraform_data.jobs_alarm
  to   = terraform_data.alarm["jobs"]
}

moved {
  from = terraform_data.mail_alarm
  to   = terraform_data.alarm["mail"]
}
