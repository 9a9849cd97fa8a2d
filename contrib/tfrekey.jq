# One-liners for tfrekey's records:
#
#     jq -L /usr/local/share/tfrekey 'include "tfrekey"; ...'

# On address records, from tfaddr-parse -a:

# Keep the instances of a resource, given as "TYPE.NAME", in any module.
def resource($name): select(.mode == "managed" and "\(.type).\(.name)" == $name);

# A value as a key of for_each; an error if it is missing or not a scalar.
def as_key(f):
  first(f, null) as $key
  | if $key | type | . == "string" or . == "number" or . == "boolean"
    then $key | tostring
    else error("\(.address) has no such scalar attribute")
    end;

# Give each record a new key, for tfstate-rekey --moves -.
def key_by(f): .key = as_key(f);

# The for_each map, from a stream of records; an error if a key repeats.
def for_each_map(records; key; value):
  reduce records as $record ({};
    ($record | as_key(key)) as $key
    | if has($key)
      then error("\($record.address) repeats the key of another instance")
      else .[$key] = ($record | value)
      end);

# A whole .tfvars.json with that map; run jq with -n.
def tfvars($variable; key; value): {($variable): for_each_map(inputs; key; value)};

# The usual one, for servers: host name to address.
def hosts_tfvars($variable): tfvars($variable; .attributes.tags.Name; .attributes.private_ip);

# On change records, from tfstate-diff, tfplan-match or tfstate-rekey -n:

def moves: select((.action // "move") == "move");

def unmatched: select(.action == "unmatched");

# The moves that undo these.
def undo: moves | {action: "move", from: .to, to: .from};

# How many records each action has; run jq with -n.
def totals: reduce inputs as $record ({}; .[$record.action // "move"] += 1);
