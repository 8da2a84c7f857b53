/* One path's law, as Newton's method needs it: how far it is from holding, and its slopes. */
#include "engine/runtime/fb-network-private.h"

/* A power law is flat at zero flow, where Newton's method would divide by 0 and then crawl. So below a
 * loss of this share of the network's pressure it is a straight line. */
#define STRAIGHT_BELOW 1e-12

/* The slope given to a path with no resistance, as a share of the network's. */
#define NO_RESISTANCE 1e-9

#define LEAST_GAS_PRESSURE 1e-4

/* What pushes the flow, and how fast that grows with p(from) and with −p(to). */
typedef struct
{
  double value;
  double pull[2];
} Drive;

gboolean
fb_path_is_sound (const FbPath *self)
{
  return self->is_closed || (isfinite (self->rise + self->r + self->r_back + self->linear + self->choke +
                                       self->boils + self->npsh) &&
                             self->r >= 0 && self->r_back >= 0 && self->linear >= 0 && self->n > 0);
}

static double
get_resistance (const FbPath *path, double direction)
{
  return direction < 0 ? path->r_back : path->r;
}

/* The flow at which @path loses @loss, by the power law alone. Both are positive. */
static double
invert (const FbPath *path, double r, double loss)
{
  if (path->n == 2)
    return 2 * loss / (path->linear + sqrt (path->linear * path->linear + 4 * r * loss));
  return pow (loss / r, 1 / path->n);
}

static double
get_loss (const FbPath *path, double q, double straight)
{
  double r = get_resistance (path, q), size = fabs (q);
  double loss = path->n == 2 ? (r * size + path->linear) * size : r * pow (size, path->n);

  if (loss < straight && loss > 0)
    loss = straight * size / invert (path, r, straight);
  return copysign (loss, q);
}

static double
get_flow (const FbPath *path, double loss, double straight)
{
  double size = MAX (fabs (loss), straight);

  return invert (path, get_resistance (path, loss), size) * loss / size;
}

/* Of a gas that goes from @high to @low, with a density that was taken at @known. With @choke, this is
 * informed by the expansion factor of IEC 60534. */
static Drive
drive_gas (double high, double low, double known, double choke)
{
  double inlet = MAX (high, LEAST_GAS_PRESSURE), outlet = MAX (low, LEAST_GAS_PRESSURE), drop = high - low;
  double x, y;

  if (choke <= 0)
    return (Drive){ drop * (inlet + outlet) / (2 * known), { inlet / known, outlet / known } };
  x = MIN (drop / inlet, choke);
  y = 1 - x / (3 * choke);
  return (Drive){ y * y * x * inlet * inlet / known,
                  { (y * (1 - x / choke) * (1 - x) + 2 * y * y * x) * inlet / known,
                    y * (1 - x / choke) * inlet / known } };
}

static Drive
get_drive (const FbNetwork *self, int index)
{
  const FbPath *path = &self->paths[index];
  const FbLink *link = &self->links[index];
  double from = fb_network_get_pressure (self, link, 0), to = fb_network_get_pressure (self, link, 1);
  const FbStream *inlet = from >= to ? &path->from : &path->to;
  double gas = path->expands ? fb_clamp ((500 - inlet->rho) / 300, 0, 1) : 0; /* by density, with no jump */
  double margin = path->npsh > 0 && path->rise > 0 ? (from - path->boils) / path->npsh : 1;
  Drive drive = { from - to, { 1, 1 } };

  if (gas > 0)
    {
      int up = from >= to ? 0 : 1;
      double drop = fabs (from - to);
      Drive thin =
          drive_gas (MAX (from, to), MIN (from, to), MAX (inlet->p, LEAST_GAS_PRESSURE), path->choke);

      /* A choked flow has no slope downstream. While the pressures still move, the chord stands in. */
      if (drop > 0)
        thin.pull[1] = MAX (thin.pull[1], thin.value / drop * fb_clamp (link->travel / drop, 1e-6, 1));
      drive.value = copysign (gas * thin.value + (1 - gas) * drop, from - to);
      drive.pull[up] = gas * thin.pull[0] + (1 - gas);
      drive.pull[1 - up] = gas * thin.pull[1] + (1 - gas);
    }

  /* It is not cut off at 0: a law with one bend draws Newton's method in, where two would make it cycle. */
  drive.value += path->rise * MIN (margin, 1);
  if (margin < 1)
    drive.pull[0] += path->rise / path->npsh;
  return drive;
}

void
fb_network_evaluate (FbNetwork *self, int index)
{
  FbLink *link = &self->links[index];
  Drive drive = get_drive (self, index);

  link->loss = get_loss (&self->paths[index], link->q, STRAIGHT_BELOW * self->pressure_scale);
  link->residual = drive.value - link->loss;
  link->size = self->pressure_scale + fabs (link->loss) +
               drive.pull[0] * fabs (fb_network_get_pressure (self, link, 0)) +
               drive.pull[1] * fabs (fb_network_get_pressure (self, link, 1));
}

/* Far from the answer, the slope is that of the chord to the flow that the present pressures would give.
 * So a path at rest starts at about the right flow, and one that loses its drive stops at once. */
void
fb_network_linearise (FbNetwork *self, int index, double widening)
{
  const FbPath *path = &self->paths[index];
  FbLink *link = &self->links[index];
  double straight = STRAIGHT_BELOW * self->pressure_scale, loss = fabs (link->loss);
  double wide = straight * (path->n > 1 ? MIN (widening, 1 / (STRAIGHT_BELOW * STRAIGHT_BELOW)) : 1);
  Drive drive = get_drive (self, index);

  link->pull[0] = drive.pull[0];
  link->pull[1] = drive.pull[1];
  if (MIN (path->r, path->r_back) + path->linear == 0)
    link->ease = (self->largest_flow > 0 ? self->largest_flow : 1) / (NO_RESISTANCE * self->pressure_scale);
  else if (fabs (link->residual) > MAX (0.1 * loss, straight))
    link->ease = (get_flow (path, drive.value, straight) - link->q) / link->residual;
  else if (loss <= straight)
    link->ease = invert (path, get_resistance (path, link->q), wide) / wide;
  else
    link->ease = fabs (link->q) / (path->n * loss - path->linear * fabs (link->q));
}
