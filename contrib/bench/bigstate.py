#!/usr/bin/env python3
"""Write a large, realistic Terraform state or plan to standard output.

usage: bigstate.py state N    N instances, formatted as Terraform writes them
       bigstate.py plan N     a plan that replaces those instances, count -> for_each

Instances come in modules of 100: 50 aws_instance.web and the 50 aws_eip.web
that point at them, all keyed by count. tags.Name is unique among the servers
and is not in index order. One instance is about 2.5 kB.
"""

import hashlib
import json
import sys
from typing import Any

PROVIDER = 'provider["registry.terraform.io/hashicorp/aws"]'
PER_RESOURCE = 50


def token(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def server(m: int, i: int) -> dict[str, Any]:
    t = token(m, i)
    ip = f"10.{m // 250}.{m % 250}.{i + 4}"
    tags = {"Env": "prod", "Name": f"web-{t[:8]}.example.com", "ServerRole": "web"}
    policy = json.dumps({"Version": "2012-10-17", "Statement": [
        {"Effect": "Allow", "Action": ["s3:GetObject"], "Resource": f"arn:aws:s3:::site-{m}/*"}]})
    return {
        "ami": "ami-0123456789abcdef0",
        "arn": f"arn:aws:ec2:eu-west-1:123456789012:instance/i-{t[:17]}",
        "associate_public_ip_address": False,
        "availability_zone": "eu-west-1" + "abc"[i % 3],
        "capacity_reservation_specification": [
            {"capacity_reservation_preference": "open", "capacity_reservation_target": []}],
        "cpu_options": [{"amd_sev_snp": "", "core_count": 2, "threads_per_core": 2}],
        "credit_specification": [{"cpu_credits": "unlimited"}],
        "disable_api_stop": False,
        "disable_api_termination": False,
        "ebs_block_device": [],
        "ebs_optimized": True,
        "host_id": "",
        "host_resource_group_arn": None,
        "iam_instance_profile": "web",
        "id": f"i-{t[:17]}",
        "instance_state": "running",
        "instance_type": "t3.large",
        "metadata_options": [{"http_endpoint": "enabled", "http_put_response_hop_limit": 2,
                              "http_tokens": "required", "instance_metadata_tags": "disabled"}],
        "monitoring": False,
        "primary_network_interface_id": f"eni-{t[17:34]}",
        "private_dns": f"ip-{ip.replace('.', '-')}.eu-west-1.compute.internal",
        "private_ip": ip,
        "root_block_device": [{"delete_on_termination": True, "device_name": "/dev/xvda",
                               "encrypted": True, "iops": 3000, "throughput": 125,
                               "volume_id": f"vol-{t[34:51]}", "volume_size": 40,
                               "volume_type": "gp3"}],
        "source_dest_check": True,
        "subnet_id": f"subnet-{token(m, i % 3, 'subnet')[:17]}",
        "tags": tags,
        "tags_all": tags,
        "timeouts": None,
        "user_data": f"#!/bin/sh\necho '{policy}' >/etc/policy.json\n",
        "vpc_security_group_ids": [f"sg-{token(m, 'sg')[:17]}"],
    }


def address(m: int, i: int) -> dict[str, Any]:
    t = token(m, i, "eip")
    return {
        "allocation_id": f"eipalloc-{t[:17]}",
        "association_id": f"eipassoc-{t[17:34]}",
        "domain": "vpc",
        "id": f"eipalloc-{t[:17]}",
        "instance": f"i-{token(m, i)[:17]}",
        "network_border_group": "eu-west-1",
        "public_ipv4_pool": "amazon",
        "tags": {"Env": "prod"},
        "timeouts": None,
    }


def modules(n: int) -> list[int]:
    return sorted(range(max(1, n // (2 * PER_RESOURCE))), key=lambda m: f"site_{m}")


def state(n: int) -> str:
    resources = []
    for m in modules(n):
        base = [f"module.site_{m}.aws_subnet.tier_{k}" for k in range(10, 22)]
        for kind, make, deps in (
                ("aws_eip", address, [f"module.site_{m}.aws_instance.web"] + base),
                ("aws_instance", server, base)):
            resources.append({
                "module": f"module.site_{m}", "mode": "managed", "type": kind, "name": "web",
                "provider": PROVIDER,
                "instances": [{
                    "index_key": i, "schema_version": 1, "attributes": make(m, i),
                    "sensitive_attributes": [], "identity_schema_version": 0,
                    "private": "eyJzY2hlbWFfdmVyc2lvbiI6IjEifQ==", "dependencies": deps,
                } for i in range(PER_RESOURCE)]})
    doc = {"version": 4, "terraform_version": "1.9.8", "serial": 7,
           "lineage": "6c1f0f0e-3c0b-4d3e-9a55-0d7d3f6f2b11", "outputs": {},
           "resources": resources, "check_results": None}
    return json.dumps(doc, indent=2).replace(">", "\\u003e")


def plan(n: int) -> str:
    known = {"aws_instance": ("ami", "instance_type", "private_ip", "tags", "tags_all"),
             "aws_eip": ("domain", "tags")}
    references = {"references": ["aws_instance.web", "each.key"]}
    changes: list[dict[str, Any]] = []
    calls = {}
    for m in modules(n):
        module = f"module.site_{m}"
        calls[f"site_{m}"] = {"source": "./site", "module": {"resources": [
            {"address": f"{kind}.web", "mode": "managed", "type": kind, "name": "web",
             "expressions": {"instance": references} if kind == "aws_eip" else {},
             "for_each_expression": {"references": ["var.hosts"]}} for kind in known]}}
        for kind, make in (("aws_eip", address), ("aws_instance", server)):
            for i in range(PER_RESOURCE):
                old = make(m, i)
                new = {k: old[k] for k in known[kind]}
                for key, change in (
                        (i, {"actions": ["delete"], "before": old, "after": None,
                             "after_unknown": {}}),
                        (server(m, i)["tags"]["Name"],
                         {"actions": ["create"], "before": None, "after": new,
                          "after_unknown": {k: True for k in old if k not in new}})):
                    changes.append({
                        "address": f"{module}.{kind}.web[{json.dumps(key)}]",
                        "module_address": module, "mode": "managed", "type": kind,
                        "name": "web", "index": key,
                        "provider_name": "registry.terraform.io/hashicorp/aws",
                        "change": change})
    changes.sort(key=lambda c: str(c["address"]))
    return json.dumps({"format_version": "1.2", "terraform_version": "1.9.8",
                       "resource_changes": changes,
                       "configuration": {"root_module": {"module_calls": calls}}},
                      separators=(",", ":"))


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("state", "plan") or not sys.argv[2].isdigit():
        sys.exit(__doc__)
    print({"state": state, "plan": plan}[sys.argv[1]](int(sys.argv[2])))
