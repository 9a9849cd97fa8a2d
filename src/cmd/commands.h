#ifndef TF_CMD_COMMANDS_H
#define TF_CMD_COMMANDS_H

/*
 * The commands of tfrekey. Each gets the arguments without its name, and gives
 * the exit status.
 */

int command_convert(int argc, char **argv);
int command_mv(int argc, char **argv);
int command_find(int argc, char **argv);
int command_fold(int argc, char **argv);
int command_prune(int argc, char **argv);
int command_check(int argc, char **argv);

#endif
