#!/usr/bin/env bats
# Scripts and records of earlier releases work as they did.

load helpers

@test "command lines and stored records give the stored outputs" {
	"$TOOLS/released-outputs.sh" >outputs
	diff -u "$DATA/released/outputs.txt" outputs
}
