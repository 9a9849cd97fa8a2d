#ifndef TF_VERSION_H
#define TF_VERSION_H

/* The version of all the programs. The Makefile reads it from this line. */
#define TFREKEY_VERSION "0.3.0"

#endif
