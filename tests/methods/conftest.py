import pytest


@pytest.fixture(scope="session")
def abstract():
    return (
        "Routing in wireless sensor networks\n\n"
        "Wireless sensor networks must save energy. We propose a novel routing protocol that "
        "improves the quality of service of large sensor networks. The routing protocol groups "
        "sensor nodes into clusters, and each cluster elects a leader. Energy is the main limit "
        "of sensor nodes. Trials in Portugal for the Bank of England show that 40 battery cells "
        "last longer, and that the energy consumption falls."
    )
