import pytest


@pytest.fixture
def texts():
    return [
        "Petri nets model signalling pathways. A Petri net shows how signalling pathways fail.",
        "Soil moisture sensors guide drip irrigation. Drip irrigation saves water in vineyards.",
        "Coloured Petri nets are used for workflow analysis, and Petri nets can be verified.",
        "Drip irrigation and soil moisture decide the yield of olive groves in dry summers.",
    ]
