/* A look-up table of two inputs. */
#include "engine/algorithms/fb-matrix.h"

#include <stdlib.h>

enum
{
  X,
  Y,
  OUT
};
enum
{
  COLUMNS,
  ROWS,
  VALUES
};

static const FbPort table_ports[] = {
  [X] = { FB_INPUT, "x", N_ ("Position among the columns") },
  [Y] = { FB_INPUT, "y", N_ ("Position among the rows") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Value read from the table") },
};

typedef struct
{
  FbMatrix columns, rows, values;
} Table;

/* Between two neighbouring marks of an axis, or on one. */
typedef struct
{
  int before, after;
  double part;
} Place;

static void
table_free (void *config)
{
  Table *self = config;

  fb_matrix_clear (&self->columns);
  fb_matrix_clear (&self->rows);
  fb_matrix_clear (&self->values);
  free (self);
}

static bool
parse_axis (FbMatrix *axis, FbSetup *setup, int option, const char *name)
{
  if (!fb_matrix_parse (axis, setup, option, name))
    return false;
  if (axis->n_rows != 1)
    return fb_setup_refuse (setup, N_ ("“%s” must be one row of numbers, such as \"0 50 100\"."), name);
  for (int i = 1; i < axis->n_columns; i++)
    if (axis->cells[i] <= axis->cells[i - 1])
      {
        fb_setup_point_at_word (setup, option, (size_t) i);
        return fb_setup_refuse (
            setup,
            N_ ("“%s” must rise, but its number %d does not. List them from the lowest to the highest."),
            name, i + 1);
      }
  return true;
}

static bool
table_configure (FbSetup *setup)
{
  Table *self = fb_setup_keep_new (setup, sizeof *self, table_free);

  if (!parse_axis (&self->columns, setup, COLUMNS, "columns") ||
      !parse_axis (&self->rows, setup, ROWS, "rows") ||
      !fb_matrix_parse (&self->values, setup, VALUES, "values"))
    return false;
  if (self->values.n_rows != self->rows.n_columns || self->values.n_columns != self->columns.n_columns)
    return fb_setup_refuse (
        setup, N_ ("“values” is %d by %d. Make it %d by %d, to match “rows” and “columns”."),
        self->values.n_rows, self->values.n_columns, self->rows.n_columns, self->columns.n_columns);
  return true;
}

static Place
locate (const FbMatrix *axis, double value)
{
  const double *marks = axis->cells;
  int before = 0, after = axis->n_columns - 1;

  if (value <= marks[before])
    return (Place){ before, before };
  if (value >= marks[after])
    return (Place){ after, after };

  while (after - before > 1)
    {
      int middle = (before + after) / 2;

      if (value < marks[middle])
        after = middle;
      else
        before = middle;
    }
  return (Place){ before, after, (value - marks[before]) / (marks[after] - marks[before]) };
}

static double
read_row (const FbMatrix *values, int row, Place x)
{
  const double *cells = values->cells + (ptrdiff_t) row * values->n_columns;

  return cells[x.before] + x.part * (cells[x.after] - cells[x.before]);
}

FB_INLINE void
table_output (FbCall call)
{
  const Table *self = fb_config (call);
  Place x = locate (&self->columns, fb_get (call, X)), y = locate (&self->rows, fb_get (call, Y));
  double before = read_row (&self->values, y.before, x), after = read_row (&self->values, y.after, x);

  fb_put (call, OUT, before + y.part * (after - before));
}

FB_DEFINE_FUNCTION (table, .name = "Table", .group = N_ ("Arithmetic"), .summary = N_ ("Look-up table of two inputs"),
  .help = N_ ("Reads a map, such as a fan's pressure against its flow and vane angle, along straight lines in both directions. Beyond the edges it is flat."),
  .equation = "out = f(x, y)",
  .example = "module MAP Table x=25 y=1.5 columns=\"0 50 100\" rows=\"1 2\" values=\"10 8 2; 20 17 9\"",
  .glyph = "M 12 16 L 88 16 L 88 84 L 12 84 Z M 12 36 L 88 36 M 34 16 L 34 84", .glyph_axes = "M 12 60 L 88 60 M 61 16 L 61 84",
  .options = {
    [COLUMNS] = { "columns", N_ ("The x of each column, rising"), "0 1" },
    [ROWS] = { "rows", N_ ("The y of each row, rising"), "0 1" },
    [VALUES] = { "values", N_ ("Rows of numbers, separated by semicolons or new lines"), "0 1; 1 2", .multiline = true },
  },
  .configure = table_configure);
