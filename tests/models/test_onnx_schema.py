"""The part of ONNX's schema that lazzi declares, against the whole."""

import numpy as np
import onnx

from lazzi.models import onnx_schema


def test_each_field_is_as_onnx_declares_it():
    def compare(ours, theirs):
        for field in ours.fields:
            own = theirs.fields_by_name[field.name]
            # An enum is an int32 on the wire.
            kind = own.TYPE_INT32 if own.enum_type else own.type
            assert (field.number, field.type) == (own.number, kind), field.full_name
            assert field.is_repeated == own.is_repeated, field.full_name
            if field.message_type:
                compare(field.message_type, own.message_type)

    compare(onnx_schema.model_class().DESCRIPTOR, onnx.ModelProto.DESCRIPTOR)


def test_each_constant_is_as_onnx_declares_it():
    for name, number in onnx_schema.DATA_TYPES.items():
        assert onnx.helper.np_dtype_to_tensor_dtype(np.dtype(name)) == number
    assert onnx_schema.FLOAT_ATTRIBUTE == onnx.AttributeProto.FLOAT
    assert onnx_schema.INT_ATTRIBUTE == onnx.AttributeProto.INT
