#include "engine/algorithms/fb-matrix.h"

#include <stdlib.h>

#define SPACES " \t\r"
#define MAX_CELLS 100000

static bool
parse_cell (FbSetup *setup, const char *name, const char *start, size_t length, double *value)
{
  char *word = memcpy (fb_resize (NULL, length + 1, 1), start, length);
  bool parsed;

  word[length] = '\0';
  parsed = fb_parse_number (word, value) && isfinite (*value);
  if (!parsed)
    fb_setup_refuse (setup, N_ ("“%s” in “%s” is not a finite number. Separate numbers with spaces."), word,
                     name);
  free (word);
  return parsed;
}

bool
fb_matrix_parse (FbMatrix *self, FbSetup *setup, int option, const char *name)
{
  const char *text = fb_setup_option (setup, option);
  size_t most = strlen (text) / 2 + 1;
  int n_cells = 0;

  self->cells = fb_resize (NULL, most < MAX_CELLS ? most : MAX_CELLS, sizeof (double));
  for (const char *at = text; *(at += strspn (at, SPACES ";\n")) != '\0'; self->n_rows++)
    {
      const char *row = at;
      int n_before = n_cells;

      for (size_t length; (length = strcspn (at, SPACES ";\n")) > 0;
           at += length + strspn (at + length, SPACES))
        {
          fb_setup_point_at (setup, option, (FbTextRange){ (int) (at - text), (int) (at + length - text) });
          if (n_cells == MAX_CELLS)
            return fb_setup_refuse (setup, N_ ("“%s” has more than %d numbers. Use fewer."), name, MAX_CELLS);
          if (!parse_cell (setup, name, at, length, &self->cells[n_cells++]))
            return false;
        }

      fb_setup_point_at (setup, option, (FbTextRange){ (int) (row - text), (int) (at - text) });
      if (self->n_rows > 0 && n_cells - n_before != self->n_columns)
        return fb_setup_refuse (setup, N_ ("Row %d of “%s” has a length of %d. Make it %d, like the first."),
                                self->n_rows + 1, name, n_cells - n_before, self->n_columns);
      self->n_columns = n_cells - n_before;
    }
  fb_setup_point_at_option (setup, option);
  return true;
}

void
fb_matrix_clear (FbMatrix *self)
{
  free (self->cells);
  *self = (FbMatrix){ 0 };
}

static void
multiply (int size, const double *left, const double *right, double *product)
{
  for (int row = 0; row < size; row++)
    for (int column = 0; column < size; column++)
      {
        double sum = 0;

        for (int k = 0; k < size; k++)
          sum += left[row * size + k] * right[k * size + column];
        product[row * size + column] = sum;
      }
}

/* Taylor's series by Horner's rule, then squaring. The identity is left out throughout: added to it,
 * the motion of a slow pole over the tiny step that a fast pole needs would be rounded away. */
void
fb_matrix_expm1 (int size, const double *system, int n_terms, int n_halvings, double *change, double *scratch)
{
  int n_cells = size * size;

  memset (change, 0, sizeof (double) * (size_t) n_cells);
  for (int power = n_terms; power > 0; power--)
    {
      multiply (size, system, change, scratch);
      for (int i = 0; i < n_cells; i++)
        change[i] = (system[i] + scratch[i]) / power;
    }

  for (; n_halvings > 0; n_halvings--)
    {
      multiply (size, change, change, scratch);
      for (int i = 0; i < n_cells; i++)
        change[i] = 2 * change[i] + scratch[i];
    }
}
