#include "base/labels.h"

#include <string.h>

#define FIRST_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"
#define CHARACTERS FIRST_CHARACTERS ".+-"

enum { LONGEST_LABEL = 64 };

const char *label_split(const char *value, char **label) {
    size_t length = strcspn(value, "=/");
    bool labelled = value[length] == '=' && !g_file_test(value, G_FILE_TEST_EXISTS);
    *label = labelled ? g_strndup(value, length) : NULL;
    return labelled ? value + length + 1 : value;
}

char *label_for_file(const char *file) {
    char *label = g_path_get_basename(strcmp(file, "-") == 0 ? "stdin" : file);
    if (g_str_has_suffix(label + 1, ".gz"))
        *strrchr(label, '.') = '\0';
    const char *dot = strrchr(label + 1, '.');
    size_t length = dot ? (size_t)(dot - label) : strlen(label);
    label[MIN(length, LONGEST_LABEL)] = '\0';
    if (!strchr(FIRST_CHARACTERS, *label))
        *label = '_';
    return g_strcanon(label, CHARACTERS, '_');
}

bool label_check(const char *label, const char *what, GError **error) {
    size_t length = strspn(label, CHARACTERS);
    if (strspn(label, FIRST_CHARACTERS) > 0 && length <= LONGEST_LABEL && !label[length])
        return true;
    return bad_input(error,
                     "'%s' cannot name %s: use up to %d letters, digits and _ . + -, and begin "
                     "with none of the last three",
                     label, what, LONGEST_LABEL);
}
