#include "engine/algorithms/fb-customers.h"

/* The code of an event whose payload is a number of customers. Any other is one customer. */
#define CROWD (-1)

#define MOST_COUNT 1e15

void
fb_send_customers (FbProcessTurn *turn, int port, double *count, double n_customers)
{
  if (n_customers == 0)
    return;

  *count += n_customers;
  fb_ev_output_schedule (turn, port, fb_sim_time_get (turn), CROWD, &(FbPayload){ { n_customers } });
}

double
fb_inflow_take (FbProcessTurn *turn, FbInflow *self, int port)
{
  double shown = fb_clamp (fb_get (turn->call, port), -MOST_COUNT, MOST_COUNT), rise;
  FbObjectHandle source;
  int output;

  if (turn->reason == FB_TURN_EVENT && turn->port != port)
    return 0;

  /* The count that a new wire shows is not a crowd. */
  source = fb_ima_source_get (turn, port, &output);
  if (turn->reason == FB_TURN_BEGIN || source.id != self->source.id || output != self->output)
    *self = (FbInflow){ source, output, .shown = shown };

  if (turn->reason == FB_TURN_EVENT)
    {
      self->has_events = 1;
      return turn->code == CROWD ? floor (fb_clamp (turn->payload.at[0], 0, MOST_COUNT)) : 1;
    }
  rise = fmax (shown - self->shown, 0);
  self->shown = shown;
  return self->has_events != 0 ? 0 : rise;
}
