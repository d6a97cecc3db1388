/* The parts of the query benchmark. */
#pragma once

void lidar(void);
void upkeep(void);
void interest(void);
void scaling(void);
