"""JSON from engines and models has null for what it leaves out."""

from pydantic import BaseModel, model_validator


class Shape(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: object) -> object:
        if isinstance(fields, dict):
            return {name: value for name, value in fields.items() if value is not None}
        return fields
