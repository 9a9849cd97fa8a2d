/*
 * Starts programs and waits for them, and passes on the signals that come
 * meanwhile.
 */

#include "terraform/process.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define CANNOT_RUN 127

extern char **
	environ; /* NOLINT(readability-redundant-declaration): not on every system */

static volatile sig_atomic_t first_signal, children[MAX_PROCESSES];

/*
 * A SIGSEGV that another process sends is a request to stop, like any other
 * signal. One of our own making must end us at once.
 */
static bool is_a_crash(int number, const siginfo_t *info)
{
	bool was_sent = info->si_code == SI_USER && info->si_pid != getpid();

	return !was_sent &&
	       (number == SIGSEGV || number == SIGBUS || number == SIGFPE ||
		number == SIGILL || number == SIGABRT || number == SIGTRAP ||
		number == SIGSYS);
}

static void note_signal(int number, siginfo_t *info, void *context)
{
	/*
	 * The terminal sends its signal to the children too, and Terraform
	 * stops without cleaning up at a second one.
	 */
	bool is_from_keyboard = info->si_code != SI_USER &&
				(number == SIGINT || number == SIGQUIT);
	int cause = errno;

	(void)context;
	if (is_a_crash(number, info)) {
		signal(number, SIG_DFL);
		raise(number);
	}
	if (!first_signal)
		first_signal = number;
	for (size_t i = 0; i < COUNT_OF(children) && !is_from_keyboard; i++)
		if (children[i])
			kill(children[i], SIGTERM);
	errno = cause;
}

static bool ends_a_process(int number)
{
	return number != SIGCHLD && number != SIGCONT && number != SIGURG &&
	       number != SIGWINCH && number != SIGTSTP && number != SIGTTIN &&
	       number != SIGTTOU;
}

void signals_catch(void)
{
	struct sigaction action = { .sa_sigaction = note_signal,
				    .sa_flags = SA_SIGINFO },
			 usual;

	sigfillset(&action.sa_mask);
	/* If it were ignored, there would be no exit status to wait for. */
	signal(SIGCHLD, SIG_DFL);
	for (int number = 1; number < NSIG; number++)
		if (ends_a_process(number) &&
		    sigaction(number, NULL, &usual) == 0 &&
		    usual.sa_handler == SIG_DFL)
			sigaction(number, &action, NULL);
}

int signal_caught(void)
{
	return first_signal;
}

static char **as_array(struct arena *arena, const struct strings *strings)
{
	char **array = NEW(arena, char *, strings->count + 1);

	for (size_t i = 0; i < strings->count; i++)
		array[i] = (char *)strings->items[i];
	return array;
}

static bool redirect(int fd, const char *path, int flags)
{
	int opened = open(path, flags | O_CLOEXEC, 0600);

	return opened >= 0 && dup2(opened, fd) == fd;
}

/* In the child: set up its streams and signals, and run the program. */
static _Noreturn void become(const struct command *command, char **arguments,
			     char **environment, const sigset_t *mask)
{
	const int writing = O_WRONLY | O_CREAT | O_TRUNC;

	umask(077);
	signal(SIGPIPE, SIG_DFL);
	signal(SIGXFSZ, SIG_DFL);
	if (command->must_finish) {
		signal(SIGINT, SIG_IGN);
		signal(SIGHUP, SIG_IGN);
	}
	signal(SIGTERM, SIG_DFL);
	sigprocmask(SIG_SETMASK, mask, NULL);
	environ = environment;
	if (redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
	    redirect(STDOUT_FILENO, command->output, writing) &&
	    redirect(STDERR_FILENO, command->errors, writing) &&
	    (!command->directory || chdir(command->directory) == 0))
		execvp(arguments[0], arguments);
	_exit(CANNOT_RUN);
}

bool process_start(struct command *command, struct error *err)
{
	char **arguments = as_array(err->arena, &command->arguments),
	     **environment = as_array(err->arena, &command->environment);
	sigset_t all, usual;
	pid_t child = -1;

	command->output = private_path(err->arena, "output");
	command->errors = private_path(err->arena, "errors");
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &usual);
	if (!first_signal || command->must_finish)
		child = fork();
	if (!child)
		become(command, arguments, environment, &usual);
	for (size_t i = 0;
	     child > 0 && !command->must_finish && i < MAX_PROCESSES; i++) {
		if (!children[i]) {
			children[i] = child;
			break;
		}
	}
	if (child < 0 && !first_signal)
		error_at(err, NULL, "cannot start %s: %s", arguments[0],
			 strerror(errno));
	sigprocmask(SIG_SETMASK, &usual, NULL);
	command->process = child;
	return child > 0;
}

bool process_run(struct command *command, const char *words, struct error *err)
{
	shell_split(err->arena, &command->arguments, words);
	return process_start(command, err) &&
	       process_wait(&command->process) == 0;
}

int process_wait(pid_t *child)
{
	int status = 0;
	pid_t ended;

	do
		ended = waitpid(*child, &status, 0);
	while (ended < 0 && errno == EINTR);
	*child = ended;
	for (size_t i = 0; i < COUNT_OF(children); i++)
		if (children[i] == ended)
			children[i] = 0;
	if (ended < 0)
		return -1;
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static const char *if_runnable(struct arena *arena, const char *path)
{
	struct stat info;

	return stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
			       access(path, X_OK) == 0
		       ? path_absolute(arena, path)
		       : NULL;
}

const char *program_find(struct arena *arena, const char *name,
			 const struct strings *environment)
{
	const char *path = environment_get(environment, "PATH"), *found = NULL;

	if (strchr(name, '/'))
		return if_runnable(arena, name);
	for (struct str rest = path ? str_from(path) : NO_STR;
	     rest.ptr && !found;) {
		struct str place = str_cut(&rest, ':');

		found = if_runnable(
			arena, arena_printf(arena, "%.*s%s%s", STR_ARG(place),
					    place.len ? "/" : "", name));
	}
	return found;
}

struct strings environment_own(struct arena *arena)
{
	struct strings environment = { 0 };

	for (char **item = environ; *item; item++)
		strings_add(arena, &environment, *item);
	return environment;
}

static const char *value_if_named(const char *item, const char *name)
{
	size_t len = strlen(name);

	return !strncmp(item, name, len) && item[len] == '=' ? item + len + 1
							     : NULL;
}

const char *environment_get(const struct strings *environment, const char *name)
{
	VEC_EACH (const char *item, *environment) {
		const char *value = value_if_named(item, name);

		if (value)
			return *value ? value : NULL;
	}
	return NULL;
}

void environment_set(struct arena *arena, struct strings *environment,
		     const char *name, const char *value)
{
	struct strings changed = { 0 };

	VEC_EACH (const char *item, *environment)
		if (!value_if_named(item, name))
			strings_add(arena, &changed, item);
	if (value)
		strings_add(arena, &changed,
			    arena_printf(arena, "%s=%s", name, value));
	*environment = changed;
}
