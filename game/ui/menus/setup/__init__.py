"""Setting up a battle: the scenario, the fleets, the house rules and the deployment."""
