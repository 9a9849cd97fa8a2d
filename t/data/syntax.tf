# Valid syntax that is easy to misread. Terraform must accept all of it too.
// t.x[0] in a comment
/* t.x[*].id
   in another */
resource t x { count = 3 }

locals {
  escaped   = "$${t.x[0]} %%{if} \"quoted\" \\ \u00e9 $ % $$"
  nested    = "a${"b${"c"}"}d"
  stripped  = "${~ 1 ~} %{~ if true ~}y%{ else }n%{ endif }%{ for k, v in {} }${k}%{ endfor }"
  heredoc   = <<EOT
  EOT, is no end, nor is ${upper("EOT")}
  \d is no escape
    EOT  
  indented  = <<-EOT
    ${<<INNER
    inside
    INNER
    }
  EOT
  namespace = provider :: p :: f(1, [2]...)
  b-1       = local.b-1 - 1 -1
  numbers   = [1e3, 1.5E-2, 007, -1, !true,]
  objects = {
    a : 1, "b" = 2
    (local.b-1) = 3 # a comment is a line's end
    for_each    = { for k, v in {} : k => v... if v }
    é           = null
  }
  operators = (1 + 2 * 3 % 4 >= 5 &&
    6 != 7 || 8 <= 9
    ? 10
    : 11)
  spread = (local /* here too */
    .objects
    ["a"])
  shadowed = [for t in [] : t.x[0]]
}

outer "label" bare {
  empty {}
}
