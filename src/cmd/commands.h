#ifndef TF_CMD_COMMANDS_H
#define TF_CMD_COMMANDS_H

/* The commands of tfrekey. Each gets the arguments after its name, and gives the exit status. */

int command_convert(int argc, char **argv);
int command_check(int argc, char **argv);

#endif
