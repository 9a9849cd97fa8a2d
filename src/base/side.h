#ifndef TF_BASE_SIDE_H
#define TF_BASE_SIDE_H

/* The two sides of a move, a plan or a comparison. */
enum side {
	BEFORE,
	AFTER
};

#endif
