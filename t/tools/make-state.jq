# Lines of `ADDRESS | ATTRIBUTES | MORE` become a state; see make_state.

def parse_address:
  capture("^(?<module>(module\\.[^.\\[]+(\\[(\\d+|\"([^\"\\\\]|\\\\.)*\")\\])?\\.)*)"
    + "(?<data>data\\.)?(?<type>[^.]+)\\.(?<name>[^.\\[]+)(\\[(?<key>.*)\\])?$");

[inputs | select(. != "") | split(" | ")]
| to_entries
| map(
    .key as $number
    | .value as [$address, $attributes, $more]
    | ($address | parse_address) as $parts
    | ($more // "{}" | fromjson) as $more
    | {
        header: (
          (if $parts.module == "" then {} else {module: $parts.module[:-1]} end)
          + {
              mode: (if $parts.data then "data" else "managed" end),
              type: $parts.type,
              name: $parts.name,
              provider: "provider[\"terraform.io/builtin/terraform\"]"
            }
          + ($more.resource // {})),
        instance: (
          (if $parts.key then {index_key: ($parts.key | fromjson)} else {} end)
          + {
              schema_version: 0,
              attributes: ({id: "id-\($number)"} + ($attributes // "{}" | fromjson)),
              sensitive_attributes: []
            }
          + ($more | del(.resource)))
      })
| group_by(.header | [.module, .mode, .type, .name])
| {
    version: 4,
    terraform_version: "1.5.7",
    serial: 1,
    lineage: "00000000-0000-0000-0000-000000000001",
    outputs: {},
    resources: map(.[0].header + {instances: map(.instance)})
  }
