"""The fields of onnx.proto that an encoder's graph needs, as protobuf classes.

The `onnx` package has the same in 20 MB. A test holds this table to its schema.
"""

from typing import Any

from google.protobuf import descriptor_pb2, message_factory

# For each message, its fields as (number, type). A type in brackets is repeated.
MESSAGES: dict[str, dict[str, tuple[int, str]]] = {
    "ModelProto": {
        "ir_version": (1, "int64"),
        "graph": (7, "GraphProto"),
        "opset_import": (8, "[OperatorSetIdProto]"),
    },
    "OperatorSetIdProto": {"domain": (1, "string"), "version": (2, "int64")},
    "GraphProto": {
        "node": (1, "[NodeProto]"),
        "name": (2, "string"),
        "initializer": (5, "[TensorProto]"),
        "input": (11, "[ValueInfoProto]"),
        "output": (12, "[ValueInfoProto]"),
    },
    "NodeProto": {
        "input": (1, "[string]"),
        "output": (2, "[string]"),
        "op_type": (4, "string"),
        "attribute": (5, "[AttributeProto]"),
        "domain": (7, "string"),
    },
    "AttributeProto": {
        "name": (1, "string"),
        "f": (2, "float"),
        "i": (3, "int64"),
        "type": (20, "int32"),
    },
    "TensorProto": {
        "dims": (1, "[int64]"),
        "data_type": (2, "int32"),
        "name": (8, "string"),
        "raw_data": (9, "bytes"),
    },
    "ValueInfoProto": {"name": (1, "string"), "type": (2, "TypeProto")},
    "TypeProto": {"tensor_type": (1, "Tensor")},
    "Tensor": {"elem_type": (1, "int32"), "shape": (2, "TensorShapeProto")},
    "TensorShapeProto": {"dim": (1, "[Dimension]")},
    "Dimension": {"dim_value": (1, "int64"), "dim_param": (2, "string")},
}
# TensorProto.DataType, by NumPy's names, and AttributeProto.AttributeType.
DATA_TYPES = {"float32": 1, "int8": 3, "int64": 7, "float16": 10}
FLOAT_ATTRIBUTE, INT_ATTRIBUTE = 1, 2


def model_class() -> Any:
    """`ModelProto`. It takes its inner messages as dicts."""
    Field = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="onnx.proto")
    for name, fields in MESSAGES.items():
        message = file.message_type.add(name=name)
        for key, (number, written) in fields.items():
            kind = written.strip("[]")
            label = Field.LABEL_OPTIONAL if kind == written else Field.LABEL_REPEATED
            field = message.field.add(name=key, number=number, label=label)
            if kind in MESSAGES:
                field.type, field.type_name = Field.TYPE_MESSAGE, f".{kind}"
            else:
                field.type = Field.Type.Value(f"TYPE_{kind.upper()}")
    return message_factory.GetMessages([file])["ModelProto"]
