#ifndef TF_TERRAFORM_PRIVATE_H
#define TF_TERRAFORM_PRIVATE_H

#include "base/error.h"

/*
 * The private directory. States and plans hold secrets, so all that Terraform
 * writes for us goes there. It is removed however this process ends, SIGKILL
 * included.
 */

int private_directory_make(struct arena *arena, struct error *err);

/* A path in it that has not been given out before. */
const char *private_path(struct arena *arena, const char *name);

#endif
