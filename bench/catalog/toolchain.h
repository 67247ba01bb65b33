/* A compiler with its flags, for C and for C++: the suite's own, or one that --build names. */
#ifndef LISTBENCH_TOOLCHAIN_H
#define LISTBENCH_TOOLCHAIN_H

#include "base/error.h"

typedef enum { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_COUNT } language;

typedef struct {
    language language;
    char **command;     /* the program, by its absolute path, and any words that belong to it */
    char **first_flags; /* those of every module */
    char **last_flags;  /* the user's, which come last so that they win */
    char **diagnostics; /* flags that change only the messages */
    char *version;      /* the first line of its --version */
    bool is_clang;
} compiler;

/* `build` is "COMPILER FLAGS...", or NULL for what the suite was built with. The result lasts as
 * long as the process. */
const compiler *compiler_find(const char *build, language wanted, GError **error);

/* Runs the compiler with `words` and then `flags`, either of which may be NULL. Gives what it
 * prints, or NULL if it fails. Its complaints are added to `messages`, unless that is NULL. This
 * may be called from several threads. */
char *compiler_run(const compiler *tool, const char *const *words, char **flags, GString *messages);

/* With -flto, clang makes the machine code as it links, and forgets to align loops. This adds what
 * it then needs to the flags of a link, which it takes over and returns. */
char **compiler_keep_alignment(const compiler *tool, char **flags);

language header_language(const char *header);

/* Splits `text` into words as a shell would, but expands nothing, and adds them. */
bool add_words(GStrvBuilder *words, const char *text, GError **error);

/* The same for a user's text, in which @FILE stands for the words of that file. */
bool add_typed_words(GStrvBuilder *words, const char *text, GError **error);

/* False for a flag such as -std=c11 that is for the other language alone. */
bool flag_suits(const char *flag, language wanted);

#endif
