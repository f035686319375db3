import os
import random

from magma_core.simulation.data_structures import SituationInit
from magma_core.simulation.requests import BaseRequest
from magma_core.simulation.tasks import TaskDefinition

from .bench import Load, Tools


class Order(BaseRequest):
    def sample_parameters(self, state):
        return random.randrange(1000), list({"a", "b", "c", "d"})

    def create_stages(self, state, parameters):
        return [Load(f"Load {parameters}.")]


class Shelve(Order):
    def apply_request(self, state, parameters):
        state.attributes["shelves"].append(f"shelf{parameters[0]}")
        return state


class Spoil(Order):
    def __init__(self, how):
        self.how = how

    def sampling_weight(self, state):
        return len(state.attributes["shelves"]) > 1

    def create_stages(self, state, parameters):
        if self.how == "exit":
            os._exit(3)  # the exit
        if self.how == "hang":
            sum(range(10**14))  # the hang
        raise KeyError("spoilt")  # the exception


class Orders(TaskDefinition):
    def __init__(self, spoil=""):
        requests = [Order(), Shelve()] + ([Spoil(spoil)] if spoil else [])
        super().__init__(SituationInit({"shelves": ["top"]}), None, "PressButtonBasic-v1", Tools, requests)
