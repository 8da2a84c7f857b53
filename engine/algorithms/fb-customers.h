/* How customers pass along a wire. The wire holds their count, which any block can give or read, but only at
 * its steps. So a block that knows the exact times also sends an event along the wire. */
#pragma once

#include "engine/algorithms/fb-pacer.h"

typedef struct
{
  FbObjectHandle source;
  double output;
  double has_events; /* from that source, so its count is not needed */
  double shown;      /* by the wire, at the last frame */
} FbInflow;

/* Adds @n_customers to @count, which the output @port shows, and sends them on. */
void fb_send_customers (FbProcessTurn *turn, int port, double *count, double n_customers);

/* Call it in each turn, for the inflow of the input @port. Returns how many customers come now. */
double fb_inflow_take (FbProcessTurn *turn, FbInflow *self, int port);
