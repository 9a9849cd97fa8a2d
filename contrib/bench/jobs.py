"""Time whole jobs beside the commands of Terraform that they cannot do without."""

import shutil
import subprocess
from pathlib import Path

from measure import Run, measure, print_table

RULE = "terraform_data.web --by input.name"
BLOCK = 'resource "terraform_data" "web" {{\n  {}\n  input = {{ name = {} }}\n}}\n'
TREE_FILE = '''variable "names_@" {
  type = list(string)
}

resource "terraform_data" "web_@" {
  count = length(var.names_@)
  input = { name = var.names_@[count.index], port = 8000 + count.index }
}

output "ids_@" {
  value = terraform_data.web_@[*].id
}
'''


def bench_migration(instances: int, rounds: int) -> None:
    place = Path("migration")
    shutil.rmtree(place, ignore_errors=True)
    place.mkdir()
    (place / "main.tf").write_text(BLOCK.format(f"count = {instances}", '"web-${count.index}"'))
    subprocess.run(f"terraform apply -auto-approve && cp terraform.tfstate old && "
                   f"tfstate-rekey {RULE} old >new",
                   shell=True, check=True, cwd=place, stdout=subprocess.DEVNULL)
    (place / "main.tf").write_text(BLOCK.format(
        f'for_each = toset([for i in range({instances}) : "web-${{i}}"])', "each.key"))
    reset = f"cd {place} && cp old terraform.tfstate && rm -f tfrekey-*"
    runs = [Run(label, f"sh -ec 'cd {place}; {command}'", before=reset) for label, command in [
        ("Terraform", "terraform state pull; terraform state push new; "
                      "terraform plan -detailed-exitcode"),
        ("tfstate-migrate --push", f"tfstate-migrate --push {RULE} 2>log")]]
    measure(runs, rounds, Path())
    print_table(f"migration of {instances} instances, beside a pull, a push and a plan", runs, 0)


def bench_listing(files: int, rounds: int) -> None:
    """Ten files to a module, each with a count and an output that reads it."""
    place = Path("tree")
    shutil.rmtree(place, ignore_errors=True)
    for number in range(files):
        path = place / f"m{number // 10}" / f"f{number}.tf"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(TREE_FILE.replace("@", str(number)))
    (place / "main.tf").write_text("".join(
        f'module "m{n}" {{\n  source = "./m{n}"\n}}\n' for n in range((files + 9) // 10)))
    runs = [Run("terraform fmt", f"terraform fmt -check -recursive {place}"),
            Run("tfconfig-rekey --list", f"tfconfig-rekey -C {place} --list")]
    measure(runs, rounds, Path())
    print_table(f"tree of {files} files", runs, 0)
