output "consumer_password" {
  value     = random_password.consumer.result
  sensitive = true
}

output "queue_ids" {
  value = { for k, queue in terraform_data.queue : k => queue.id }
}
