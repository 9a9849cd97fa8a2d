# Lines of `TYPE.NAME ARGUMENT REFERENCE...` become a plan's configuration; see t/plans.bash.
# The argument for_each is the block's own, and a line of one word is a block that sets nothing.

[inputs | split(" ") | {block: .[0], argument: .[1], references: .[2:]}] as $lines
| def unknowns($address):
    [$lines[] | select(.block == ($address | sub("\\[.*"; "")) and .references != [] and .argument != "for_each")
      | {(.argument): true}] | add // {};
  $plan[0]
| .resource_changes |= map(
    if .change.actions | index("create") then
      .change.after_unknown = {id: true} + unknowns(.address) + .change.after_unknown
    else . end)
| .configuration.root_module.resources = ($lines | group_by(.block) | map(
    (.[0].block | split(".")) as [$type, $name]
    | {mode: "managed", $type, $name}
    + (map(select(.argument == "for_each") | {for_each_expression: {references}}) | add)
    + (map(select(.argument and .argument != "for_each") | {(.argument): {references}}) | add
      | if . then {expressions: .} else {} end)))
