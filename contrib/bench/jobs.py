"""Time whole jobs beside Terraform's own way of doing them."""

import shutil
import subprocess
from pathlib import Path

from measure import Run, measure, print_table

RULE = "terraform_data.web --by input.name"
CLEAN = "terraform plan -detailed-exitcode"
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


def in_place(place: Path, command: str) -> None:
    subprocess.run(command, shell=True, check=True, cwd=place, stdout=subprocess.DEVNULL)


def fresh(name: str) -> Path:
    """A work tree of its own, or tfrekey would search this project's for roots."""
    shutil.rmtree(name, ignore_errors=True)
    subprocess.run(["git", "init", "-q", name], check=True)
    return Path(name)


def time_jobs(title: str, place: Path, reset: str, jobs: dict[str, str], rounds: int) -> None:
    runs = [Run(label, f"sh -ec 'cd {place}; {command}'", before=f"cd {place} && {reset}")
            for label, command in jobs.items()]
    measure(runs, rounds, Path())
    print_table(title, runs, 0)


def bench_migration(instances: int, rounds: int) -> None:
    """Each way ends with, or has had, a plan that must be clean."""
    place = fresh("migration")
    (place / "main.tf").write_text(BLOCK.format(f"count = {instances}", '"web-${count.index}"'))
    in_place(place, f"terraform apply -auto-approve && cp terraform.tfstate old && "
                    f"tfstate-rekey {RULE} old >new && "
                    f"tfstate-diff old new | tfmoves-emit -f sh >moves.sh")
    (place / "main.tf").write_text(BLOCK.format(
        f'for_each = toset([for i in range({instances}) : "web-${{i}}"])', "each.key"))
    time_jobs(f"{instances} moves", place, "cp old terraform.tfstate && rm -rf .tfrekey *.backup", {
        "pull, push, plan": f"terraform state pull; terraform state push new; {CLEAN}",
        "tfstate-migrate --push": f"tfstate-migrate --push {RULE} 2>log",
        "state mv for each, plan": f"sh moves.sh; {CLEAN}"}, rounds)


def bench_conversion(instances: int, roots: int, rounds: int) -> None:
    """Terraform plans and shows the old code and the new, which no check can do without."""
    place = fresh("conversion")
    (place / "module").mkdir()
    (place / "module/main.tf").write_text(
        'variable "names" {\n  type = list(string)\n}\n'
        + BLOCK.format("count = length(var.names)", "var.names[count.index]"))
    names = [f"root{n}" for n in range(roots)]
    for name in names:
        (place / name).mkdir()
        (place / name / "main.tf").write_text(
            'module "m" {\n  source = "../module"\n'
            f'  names  = [for i in range({instances}) : "{name}-${{i}}"]\n}}\n')
        in_place(place / name, "terraform init && terraform apply -auto-approve")
    convert = f"tfrekey -C root0 module.m.{RULE} 2>log"
    in_place(Path(), "rm -rf conversion-old conversion-new && cp -R conversion conversion-old && "
                     f"cd conversion && {convert} && cp -R . ../conversion-new")
    by_hand = "; ".join(f"(cd ../conversion-{age}/{name}; terraform plan -out=plan; "
                        "terraform show -json plan)" for age in ("old", "new") for name in names)
    time_jobs(f"count to for_each, {instances} instances in each of {roots} roots", place,
              "rm -f */moved.tf && cp ../conversion-old/module/main.tf module",
              {"two plans and shows of each": by_hand, "tfrekey": convert}, rounds)


def bench_split(resources: int, rounds: int) -> None:
    """Resources of ten instances each, of which half go to a new directory."""
    place = fresh("split")
    names = [f"{side}{n}" for side in ("app", "net") for n in range(resources)]
    blocks = [BLOCK.replace("web", name).format("count = 10", f'"{name}-${{count.index}}"')
              for name in names]
    for name in "app", "net":
        (place / name).mkdir()
    (place / "app/main.tf").write_text("".join(blocks))
    in_place(place / "app", "terraform apply -auto-approve && cp terraform.tfstate ../old")
    (place / "app/main.tf").write_text("".join(blocks[:resources]))
    (place / "net/main.tf").write_text("".join(blocks[resources:]))
    moves = "; ".join(f"terraform state mv -state=../a -state-out=../b "
                      f"terraform_data.net{n} terraform_data.net{n}" for n in range(resources))
    reset = "rm -rf ../[ab] ../*.backup ../*/*tfstate* ../*/.tfrekey && cp ../old terraform.tfstate"
    time_jobs(f"a split of {resources} resources out of {2 * resources}", place / "app",
              reset, {
                  "state mv -state-out":
                      f"terraform state pull >../a; {moves}; terraform state push ../a; {CLEAN}; "
                      f"cd ../net; terraform state push ../b; {CLEAN}",
                  "tfstate-migrate --into":
                      'tfstate-migrate --push --into ../net "terraform_data.net*" 2>log'}, rounds)


def bench_listing(files: int, rounds: int) -> None:
    """Ten files to a module, each with a count and an output that reads it."""
    place = fresh("tree")
    for number in range(files):
        path = place / f"m{number // 10}" / f"f{number}.tf"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(TREE_FILE.replace("@", str(number)))
    (place / "main.tf").write_text("".join(
        f'module "m{n}" {{\n  source = "./m{n}"\n}}\n' for n in range((files + 9) // 10)))
    runs = [Run("terraform fmt", f"terraform fmt -check -recursive {place}"),
            Run("tfconfig-rekey --list", f"tfconfig-rekey -C {place} --list"),
            Run("tfrekey mv -n", f"tfrekey mv -n -C {place} module.m0 module.first")]
    measure(runs, rounds, Path())
    print_table(f"tree of {files} files", runs, 0)
