#ifndef TF_VERSION_H
#define TF_VERSION_H

/* The Makefile reads this line. */
#define TFREKEY_VERSION "0.2.0"

#endif
