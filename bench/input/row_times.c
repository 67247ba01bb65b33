#include "input/row_times.h"

#include <math.h>
#include <string.h>

#include "input/table_reader.h"
#include "input/time_text.h"
#include "input/values.h"

/* The form of a moment, as flags. With none it is a plain number. */
enum { FORM_CLOCK = 1, FORM_DATED = 2, FORM_ZONED = 4 };

typedef struct {
    unsigned form;
    double number;     /* if it is a plain one */
    int64_t ns;        /* otherwise: since 1970, or since midnight if it has no date */
    size_t date_place; /* NOWHERE unless the date came from another column */
} moment;

static const char *const ORDER_NAMES[] = {[DATES_YMD] = "year, month, day",
                                          [DATES_DMY] = "day, month, year",
                                          [DATES_MDY] = "month, day, year"};
static const char *const ORDER_SETTINGS[] = {
    [DATES_YMD] = "dates=ymd", [DATES_DMY] = "dates=dmy", [DATES_MDY] = "dates=mdy"};

static void remember(first_cell *first, const table *in, column_role role, const char *text) {
    if (!first->line)
        *first = (first_cell){in->line, role, excerpt_of(text)};
}

static bool refuse(const table *in, column_role role, const char *cause, GError **error) {
    return table_error(in, error, "%s '%s' %s", COLUMN_NAMES[role],
                       excerpt_of(table_cell(in, role)).text, cause);
}

/* What logs put where a time is not known. The Standard Workload Format has -1. */
static bool means_unknown(const char *cell) {
    static const char *const WORDS[] = {"",    "-",   "?",    ".",    "NA",      "N/A", "#N/A",
                                        "NaN", "NaT", "NULL", "None", "Unknown", "\\N"};
    for (size_t i = 0; !g_ascii_isdigit(*cell) && i < G_N_ELEMENTS(WORDS); i++)
        if (g_ascii_strcasecmp(cell, WORDS[i]) == 0)
            return true;
    return cell[0] == '-' && cell[1] == '1' &&
           (!cell[2] || (strchr(".,", cell[2]) && !cell[3 + strspn(cell + 3, "0")]));
}

bool row_times_skip(row_times *times, const table *in) {
    for (column_role role = 0; in->choices->missing && role < COLUMN_ROLES; role++)
        if (in->needed & ROLE(role) && means_unknown(table_cell(in, role))) {
            remember(&times->missing, in, role, table_cell(in, role));
            times->missing_rows++;
            return true;
        }
    return false;
}

static double in_seconds(double number, time_unit unit) {
    switch (unit) {
    case UNIT_NS:
        return number / 1e9;
    case UNIT_US:
        return number / 1e6;
    case UNIT_MS:
        return number / 1e3;
    case UNIT_S:
        return number;
    case UNIT_MIN: /* to a nanosecond, so that 0.1 minutes are 6 seconds exactly */
        return round(number * 60e9) / 1e9;
    case UNIT_H:
        return round(number * 3600e9) / 1e9;
    case UNIT_D:
        return round(number * 86400e9) / 1e9;
    }
    g_assert_not_reached();
}

static bool scale(const table *in, column_role role, double *number, GError **error) {
    if (in->choices->unit)
        *number = in_seconds(*number, in->choices->unit);
    return isfinite(*number) || refuse(in, role, "is out of the range of a double", error);
}

static bool read_number(row_times *times, table *in, column_role role, double *number,
                        GError **error) {
    const char *text = table_cell(in, role);
    remember(&times->number, in, role, text);
    g_autoptr(GError) cause = NULL;
    if (value_time(in, role, number, &cause))
        return true;
    if (!in->header && in->width == 1 && strpbrk(text, " \t;|"))
        return bad_input(error, "%s; if the line has columns, choose one, as in --columns delay=2",
                         cause->message);
    return bad_input(error, "%s%s", cause->message,
                     means_unknown(text)
                         ? "; to leave out rows whose time is unknown, add --columns missing=skip"
                         : "");
}

/* Quick, since most files have nothing else. Any other text that is no time is refused as a number.
 */
static bool may_be_written_time(const char *text) {
    if (g_ascii_toupper(*text) == 'P')
        return g_ascii_toupper(text[1]) == 'T' || g_ascii_isdigit(text[1]);
    const char *rest = text;
    for (int points = 0; g_ascii_isdigit(*rest) || (*rest == '.' && points++ == 0);)
        rest++;
    return *rest && (strchr(text, ':') || (rest > text && strchr("-/.T", *rest)) ||
                     (*rest == ' ' && g_ascii_isalpha(rest[1]) && strchr(rest + 1, ' ')));
}

/* The place of the date that goes with a role's clock time; NOWHERE if it has none. */
static size_t date_place(const table *in, column_role role) {
    return in->date_places[role] != NOWHERE ? in->date_places[role] : in->places[COLUMN_DATE];
}

/* Rules out the orders in which the row's dates are no dates, and stops when one is left. */
static bool narrow_orders(table *in, void *context, GError **error) {
    (void)error;
    unsigned *orders = context;
    for (column_role role = 0; role < COLUMN_ROLES; role++) {
        if (!(in->needed & ROLE(role)))
            continue;
        g_autofree char *clock = NULL, *own = split_off_date(table_cell(in, role), &clock);
        written_date date;
        if (written_date_parse(own ? own : cells_at(in->row, date_place(in, role)), &date) &&
            !date.plain && date.orders & *orders)
            *orders &= date.orders;
    }
    return __builtin_popcount(*orders) > 1;
}

/* 01/02/2024 is explained by a 13/02/2024 further down, so the file is read ahead if it can be. */
static void choose_order(row_times *times, const table *in, unsigned orders) {
    if (in->choices->dates) {
        times->order = in->choices->dates;
        return;
    }
    if (__builtin_popcount(orders) > 1 && in->file->can_reopen) {
        table_format survey = *in->format;
        survey.quiet = true;
        survey.take = narrow_orders;
        survey.finish = NULL;
        (void)table_read(in->path, &survey, in->choices, &orders, NULL, NULL);
    }
    times->order = (date_order)__builtin_ctz(orders);
    times->order_is_guessed = __builtin_popcount(orders) > 1;
}

static bool refuse_order(const table *in, const char *text, unsigned orders, GError **error) {
    g_autoptr(GString) ways = g_string_new("");
    for (date_order order = DATES_YMD; order <= DATES_MDY; order++)
        if (orders & 1u << order)
            g_string_append_printf(ways, "%s%s (%s)", ways->len ? " or " : "",
                                   ORDER_SETTINGS[order], ORDER_NAMES[order]);
    return table_error(
        in, error,
        "the order of day, month and year in dates such as '%s' is ambiguous; add --columns %s",
        excerpt_of(text).text, ways->str);
}

static bool read_date(row_times *times, const table *in, column_role role, const char *text,
                      int64_t *days, GError **error) {
    written_date date;
    if (!written_date_parse(text, &date))
        return table_error(in, error,
                           "the date of the %s, '%s', is not one from 1900 to 2149 such as "
                           "2024-02-01, 1/2/2024 or 240201%s",
                           COLUMN_NAMES[role], excerpt_of(text).text,
                           date_place(in, role) == in->places[COLUMN_DATE] &&
                                   in->places[COLUMN_DATE] != NOWHERE
                               ? "; to do without the date column, add --columns date="
                               : "");
    if (!date.plain && !times->order) {
        remember(&times->date, in, role, text);
        choose_order(times, in, date.orders);
    }
    if (times->order_is_guessed && strcmp(text, times->date.text.text) != 0) {
        written_date_parse(times->date.text.text, &date);
        return refuse_order(in, times->date.text.text, date.orders, error);
    }
    const date_order order = date.plain ? (date_order)__builtin_ctz(date.orders) : times->order;
    *days = date.days[order];
    return date.orders & 1u << order ||
           table_error(in, error, "'%s' is no date in the order %s, which %s",
                       excerpt_of(text).text, ORDER_NAMES[order],
                       in->choices->dates ? "--columns gives" : "the file's other dates have");
}

static bool read_moment(row_times *times, table *in, column_role role, moment *when,
                        GError **error) {
    const char *text = table_cell(in, role);
    *when = (moment){.date_place = NOWHERE};
    if (!may_be_written_time(text)) {
        bool dated = in->date_places[role] != NOWHERE ||
                     (in->choices->sources[COLUMN_DATE] && in->places[COLUMN_DATE] != NOWHERE);
        return read_number(times, in, role, &when->number, error) &&
               (!dated ||
                refuse(in, role, "goes with a date, so it must be a clock time such as 8:03:00",
                       error));
    }
    g_autofree char *rest = NULL, *own_date = split_off_date(text, &rest);
    clock_time clock;
    if (!clock_time_parse(own_date ? rest : text, &clock))
        return refuse(in, role,
                      "is not a number or a time; write 12.5, 8:03:00 or 2024-02-01T08:03:00, and "
                      "any time zone as Z or +01:00",
                      error);
    remember(&times->written, in, role, text);
    if (clock.no_seconds)
        remember(&times->no_seconds, in, role, text);
    when->form = FORM_CLOCK | (clock.zoned ? FORM_ZONED : 0);
    when->ns = clock.ns;
    when->date_place = own_date ? NOWHERE : date_place(in, role);
    if (!own_date && when->date_place == NOWHERE) {
        if (clock.two_parts)
            remember(&times->two_part_clock, in, role, text);
        return true;
    }
    if (clock.ns >= 2 * DAY_NS)
        return refuse(in, role, "goes with a date, but is no time of day", error);
    in->date_used |= !own_date;
    int64_t days = 0;
    if (!read_date(times, in, role, own_date ? own_date : cells_at(in->row, when->date_place),
                   &days, error))
        return false;
    when->form |= FORM_DATED;
    when->ns += days * DAY_NS;
    return true;
}

/* Two moments can be set against each other only if they are written alike. */
static bool refuse_forms(const table *in, column_role role, unsigned differing,
                         const first_cell *other, GError **error) {
    const char *part = differing & FORM_CLOCK   ? "is a plain number"
                       : differing & FORM_DATED ? "has a date"
                                                : "has a time zone";
    return table_error(
        in, error,
        "%s '%s' cannot be set against %s '%s' on line %zu: only one of them %s; write both alike",
        COLUMN_NAMES[role], excerpt_of(table_cell(in, role)).text, COLUMN_NAMES[other->role],
        other->text.text, other->line, part);
}

/* In doubles 0.3 - 0.1 is not 0.2, so the difference is rounded to the decimals that were written.
 */
static double decimal_difference(const table *in, double start, double end) {
    size_t decimals = 0;
    for (column_role role = COLUMN_START; role <= COLUMN_END; role++) {
        const char *text = table_cell(in, role), *sign = strpbrk(text, ".,");
        decimals = strpbrk(text, "eE") ? SIZE_MAX : MAX(decimals, sign ? strlen(sign + 1) : 0);
    }
    const double grid = pow(10, (double)MIN(decimals, 16));
    return decimals < 16 && end * grid < 0x1p53 ? round((end - start) * grid) / grid : end - start;
}

static bool read_start_and_end(row_times *times, table *in, double *duration, GError **error) {
    moment start, end;
    if (!read_moment(times, in, COLUMN_START, &start, error) ||
        !read_moment(times, in, COLUMN_END, &end, error))
        return false;
    if (start.form != end.form)
        return refuse_forms(
            in, COLUMN_END, start.form ^ end.form,
            &(first_cell){in->line, COLUMN_START, excerpt_of(table_cell(in, COLUMN_START))}, error);
    const bool may_pass_midnight =
        start.form && (!(start.form & FORM_DATED) ||
                       (end.date_place != NOWHERE && end.date_place == start.date_place));
    if (end.ns < start.ns && may_pass_midnight && in->choices->midnight == MIDNIGHT_PASSED)
        end.ns += DAY_NS;
    if (end.ns < start.ns || end.number < start.number)
        return table_error(
            in, error, "end '%s' is before start '%s'%s",
            excerpt_of(table_cell(in, COLUMN_END)).text,
            excerpt_of(table_cell(in, COLUMN_START)).text,
            may_pass_midnight ? "; if it is on the next day, add --columns midnight=passed" : "");
    *duration = start.form ? (double)(end.ns - start.ns) / 1e9
                           : decimal_difference(in, start.number, end.number);
    return start.form || scale(in, COLUMN_END, duration, error);
}

bool row_times_duration(row_times *times, table *in, column_role role, double *duration,
                        GError **error) {
    if (!(in->needed & ROLE(role)))
        return read_start_and_end(times, in, duration, error);
    const char *text = table_cell(in, role);
    if (!may_be_written_time(text))
        return read_number(times, in, role, duration, error) && scale(in, role, duration, error);
    clock_time clock;
    if (!clock_time_parse(text, &clock) || clock.of_day)
        return refuse(in, role,
                      "is not a number or a duration; write 90, 0:01:30, 1-02:03:04 or PT1M30S, or "
                      "take it from two moments with --columns start=COLUMN,end=COLUMN",
                      error);
    remember(&times->written, in, role, text);
    const unsigned unit = in->choices->unit;
    if (clock.two_parts && unit != UNIT_S && unit != UNIT_MIN)
        return refuse(in, role,
                      "is ambiguous; add --columns unit=s if it is minutes and seconds, or "
                      "unit=min if it is hours and minutes",
                      error);
    if (clock.two_parts && unit == UNIT_S) {
        remember(&times->two_part_duration, in, role, text);
        clock.ns /= 60;
    }
    *duration = (double)clock.ns / 1e9;
    return true;
}

/* A clock time with no date is earlier than the one above it. Either midnight has passed, or the
 * rows are not in order. */
static bool explain_earlier_clock(row_times *times, const table *in, int64_t ns, GError **error) {
    if (in->choices->midnight)
        times->midnights += in->choices->midnight == MIDNIGHT_PASSED;
    else if (times->previous_ns - ns <= DAY_NS / 3)
        remember(&times->out_of_order, in, COLUMN_ARRIVAL, table_cell(in, COLUMN_ARRIVAL));
    else
        return refuse(in, COLUMN_ARRIVAL,
                      "is ambiguous: it is over 8 hours before the row above, and has no date; add "
                      "--columns midnight=passed if it is on the next day, midnight=never if the "
                      "rows are out of order, or date=COLUMN; on a 12-hour clock, write AM and PM",
                      error);
    return true;
}

bool row_times_arrival(row_times *times, table *in, double *arrival, GError **error) {
    moment when;
    if (!read_moment(times, in, COLUMN_ARRIVAL, &when, error))
        return false;
    if (!times->arrival.line) {
        remember(&times->arrival, in, COLUMN_ARRIVAL, table_cell(in, COLUMN_ARRIVAL));
        times->arrival_form = when.form;
        times->first_ns = times->previous_ns = when.ns;
    }
    if (when.form != times->arrival_form)
        return refuse_forms(in, COLUMN_ARRIVAL, when.form ^ times->arrival_form, &times->arrival,
                            error);
    *arrival = when.number;
    if (!when.form)
        return scale(in, COLUMN_ARRIVAL, arrival, error);
    if (when.ns < times->previous_ns && !(when.form & FORM_DATED) &&
        !explain_earlier_clock(times, in, when.ns, error))
        return false;
    times->previous_ns = when.ns;
    *arrival = (double)(when.ns - times->first_ns) + (double)times->midnights * (double)DAY_NS;
    return true;
}

bool row_times_arrivals_are_plain(const row_times *times) {
    return !times->arrival_form;
}

static bool header_has_word(const table *in, column_role role, const char *words) {
    g_autofree char *pattern =
        g_strdup_printf("(?:(?<!\\p{L})|(?<=\\p{Ll})(?=\\p{Lu}))(?i:%s)(?!\\p{Ll})", words);
    return in->header &&
           g_regex_match_simple(pattern, cells_at(in->header, in->places[role]), 0, 0);
}

/* Plain numbers beside written times are seconds, unless the file gives reason to doubt it. */
static bool check_unit(const row_times *times, table *in, GError **error) {
    const first_cell *number = &times->number, *written = &times->written;
    if (!number->line || !written->line || in->choices->unit)
        return true;
    in->line = number->line;
    if (header_has_word(in, number->role,
                        "ns|us|ms|[mun]secs?|(milli|micro|nano)(s|seconds?)|mins?|minutes?|h|hrs?|"
                        "hours?|days?") ||
        (times->no_seconds.line && !header_has_word(in, number->role, "s|secs?|seconds?")))
        return table_error(in, error,
                           "%s '%s' is ambiguous: beside times such as '%s' it needs a unit; add "
                           "--columns unit=s, or ns, us, ms, min, h or d",
                           COLUMN_NAMES[number->role], number->text.text, written->text.text);
    if (number->role == COLUMN_ARRIVAL &&
        g_regex_match_simple("^[34]\\d{4}[.,]\\d{4}", number->text.text, 0, 0))
        return table_error(in, error,
                           "arrival '%s' is ambiguous: a spreadsheet writes a date so, in days; "
                           "add --columns unit=d, or unit=s",
                           number->text.text);
    table_note(in, number->line,
               "taking %s '%s' as seconds; --columns unit=min or the like says otherwise",
               COLUMN_NAMES[number->role], number->text.text);
    return true;
}

bool row_times_finish(const row_times *times, table *in, size_t kept, GError **error) {
    const first_cell *clock = &times->two_part_clock, *missing = &times->missing;
    if (kept == 0)
        return table_error(in, error, "there are no %s: every row lacks a time", in->format->rows);
    if (clock->line && times->two_part_duration.line) {
        in->line = clock->line;
        return table_error(in, error,
                           "%s '%s' is ambiguous: it may be hours and minutes, or minutes and "
                           "seconds as '%s' is; write it as H:MM:SS",
                           COLUMN_NAMES[clock->role], clock->text.text,
                           times->two_part_duration.text.text);
    }
    if (!check_unit(times, in, error))
        return false;
    if (clock->line)
        table_note(in, clock->line, "taking %s '%s' as hours and minutes",
                   COLUMN_NAMES[clock->role], clock->text.text);
    if (times->out_of_order.line)
        table_note(in, times->out_of_order.line,
                   "taking arrival '%s', which is before the row above, to be on the same day; "
                   "--columns midnight=passed or date=COLUMN says otherwise",
                   times->out_of_order.text.text);
    if (times->midnights)
        table_note(in, times->arrival.line, "taking the arrivals from here on to lie on %zu days",
                   times->midnights + 1);
    if (missing->line)
        table_note(in, missing->line,
                   "leaving out %zu of %zu rows for an unknown time, such as this %s, '%s'",
                   times->missing_rows, times->missing_rows + kept, COLUMN_NAMES[missing->role],
                   missing->text.text);
    return true;
}
