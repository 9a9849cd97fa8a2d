# Lines of `ACTION ADDRESS | BEFORE | AFTER | MORE` become a plan; see t/match.bats.

{"-": ["delete"], "+": ["create"], "~": ["update"], "=": ["no-op"], "!": ["delete", "create"]} as $actions
| {
    format_version: "1.2",
    resource_changes: [
      inputs
      | .[:1] as $action
      | (.[2:] | split(" | ")) as [$address]
      | (.[2:] | split(" | ")[1:] | map(fromjson)) as $values
      | (if $action == "-" then [$values[0], null, $values[1]]
         elif $action == "+" then [null] + $values
         elif $action == "=" then [$values[0]] + $values
         else $values end) as [$before, $after, $more]
      | {$address, change: {actions: $actions[$action], $before, $after}} * ($more // {})
    ]
  }
